/** A string rather than a file, because the shop is bundled into one script. */
export const STYLES = `
:root {
  --paper: #faf7f1; --ink: #23281f; --muted: #62665b; --rule: #e4dfd3; --pine: #2f4a3c; --sage: #e3e8dc;
  --serif: "Iowan Old Style", Charter, "Bitstream Charter", Georgia, serif;
  --gutter: max(1rem, 50% - 35rem);
}
* { box-sizing: border-box; margin: 0; }
body {
  display: flex; flex-direction: column; min-height: 100vh; overflow-wrap: anywhere;
  background: var(--paper); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif;
}
h1, h2, .brand { font-family: var(--serif); font-weight: 500; line-height: 1.15; letter-spacing: -0.01em; }
h1 { font-size: clamp(2rem, 5vw, 3rem); }
h2 { font-size: 1.6rem; }
h3 { font-size: 1rem; font-weight: 600; }
ul { padding: 0; list-style: none; }
a { color: inherit; text-underline-offset: 0.3em; }
button, select { min-height: 2.75rem; border-radius: 0.5rem; font: inherit; font-size: 0.9rem; cursor: pointer; }
button { padding: 0 1rem; border: 0; background: var(--pine); color: white; font-weight: 600; }
button:hover { background: var(--ink); }
select { padding: 0 0.5rem; border: 1px solid #c9c3b4; background: white; color: inherit; text-overflow: ellipsis; }
:focus-visible { outline: 2px solid #b4562c; outline-offset: 2px; }
.quiet, .quiet:hover { padding: 0; background: none; color: var(--ink); font-weight: 400; text-decoration: underline; }
.muted { color: var(--muted); font-size: 0.925rem; }
.tag { padding: 0.15rem 0.6rem; border-radius: 1rem; background: #f0ebdf; font-size: 0.78rem; text-transform: capitalize; }
.tag[data-status="delivered"] { background: var(--sage); color: var(--pine); }

.demo-notice { padding: 0.45rem 1rem; background: #f1dfae; font-size: 0.82rem; text-align: center; }
.masthead { display: flex; flex-wrap: wrap; align-items: center; gap: 0 2rem; padding: 1rem var(--gutter); }
.masthead > :last-child { margin-left: auto; font-size: 0.9rem; }
.brand { display: flex; align-items: center; gap: 0.4rem; min-height: 2.75rem; font-size: 1.6rem; text-decoration: none; }
.brand svg { width: 1.5rem; }
nav { display: flex; gap: 1.5rem; }
nav a { padding: 0.6rem 0; border-bottom: 2px solid transparent; text-decoration: none; }
nav a:hover, nav [aria-current="page"] { border-color: var(--pine); }
.account { display: flex; align-items: center; gap: 0.9rem; color: var(--muted); }
main { flex: 1; padding: 0 var(--gutter) 4rem; }
section + section { margin-top: 3rem; }
h1 + p, section > h2 + p { margin-top: 0.5rem; }
footer { padding: 1.5rem var(--gutter) 5rem; border-top: 1px solid var(--rule); color: var(--muted); font-size: 0.85rem; }

.hero { display: grid; grid-template-columns: 1fr 1fr; overflow: hidden; border-radius: 1rem; background: var(--pine); }
.hero div { align-self: center; padding: clamp(1.5rem, 4vw, 3rem); padding-right: 1.5rem; color: var(--paper); }
.hero p { max-width: 26rem; margin-top: 1rem; color: var(--sage); }
.hero svg { align-self: end; width: 100%; }
.customers { display: grid; grid-template-columns: repeat(auto-fill, minmax(12.5rem, 1fr)); gap: 0.75rem; margin-top: 1.25rem; }
.customers div { position: relative; display: grid; }
.customers button {
  padding: 0.8rem 1rem;
  border: 1px solid var(--rule); background: white; color: inherit; font-size: 1rem; text-align: left;
}
.customers button:hover { border-color: var(--pine); }
.customers small { display: block; color: var(--muted); font-weight: 400; }
.customers .tag { position: absolute; top: 0.6rem; right: 0.6rem; pointer-events: none; }
.products { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(14rem, 42vw), 1fr)); gap: 2rem 1rem; margin-top: 1.25rem; }
.products li { display: flex; flex-direction: column; min-width: 0; }
.products .art { width: 100%; aspect-ratio: 5 / 4; margin-bottom: 0.75rem; }
.art { border-radius: 0.75rem; }
.buy { display: flex; flex-wrap: wrap; gap: 0.5rem; margin-top: auto; padding-top: 0.6rem; }
.buy select { flex: 99 1 9rem; width: 0; }
.buy button { flex: 1 0 auto; }

.column { max-width: 50rem; margin: 1.5rem auto 0; }
.thanks { margin-top: 1.25rem; padding: 0.8rem 1.25rem; border-radius: 0.75rem; background: var(--pine); color: white; }
.card { overflow: hidden; margin-top: 1.25rem; border: 1px solid var(--rule); border-radius: 0.75rem; background: white; }
.card > * { padding: 1rem 1.25rem; }
.card header { display: flex; align-items: baseline; justify-content: space-between; gap: 1rem; border-bottom: 1px solid var(--rule); }
.card header > span, .lines li > span, dd { flex: none; font-variant-numeric: tabular-nums; }
.card h2 { font-size: 1.25rem; line-height: 1.4; }
.order { display: grid; grid-template-columns: 3fr 2fr; align-items: start; gap: 1.25rem 2.5rem; }
.lines { display: grid; gap: 0.75rem; }
.lines li { display: flex; align-items: center; gap: 0.9rem; }
.lines li > div { flex: 1; }
.lines strong { font-weight: 600; }
.lines .art { flex: none; width: 3.5rem; }
dl { color: var(--muted); font-size: 0.9rem; }
dl div, .refund { display: flex; justify-content: space-between; gap: 0.2rem 1rem; }
.total { margin-top: 0.4rem; padding-top: 0.4rem; border-top: 1px solid var(--rule); color: var(--ink); font-weight: 600; }
.refund { flex-wrap: wrap; padding-block: 0.7rem; background: var(--sage); color: var(--pine); font-size: 0.925rem; }
.message { white-space: pre-wrap; overflow-wrap: anywhere; }
.empty { padding: 3rem 1.25rem; color: var(--muted); text-align: center; }

@media (max-width: 40rem) {
  .hero, .order { grid-template-columns: 1fr; }
  .hero svg { margin-top: -2rem; }
  .masthead { column-gap: 1rem; padding-top: 0.5rem; }
  .masthead nav { order: 1; width: 100%; }
}
`;
