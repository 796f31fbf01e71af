/** Where the chat takes the whole screen: phones, upright or on their side. */
export const SMALL_SCREEN = "(max-width: 520px), (max-height: 520px)";

export const LOADER_STYLES = `
:host { all: initial !important; }
button, dialog {
  position: fixed; z-index: 2147483000; inset: auto 20px 20px auto;
  margin: 0; padding: 0; border: 0; color-scheme: light dark;
}
button {
  display: grid; place-items: center; width: 56px; height: 56px; border-radius: 50%;
  background: var(--brand, #18181b); color: #fff; cursor: pointer;
  box-shadow: 0 0 0 1px #ffffff40, 0 6px 20px #0000003d;
}
button:hover { filter: brightness(0.9); }
button:focus-visible { outline: 2px solid #6366f1; outline-offset: 3px; }
svg { width: 26px; fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round; }
dialog {
  bottom: 88px; width: 392px; height: min(680px, 100dvh - 108px); max-width: none; max-height: none;
  border-radius: 16px; overflow: hidden; background: Canvas;
  box-shadow: 0 0 0 1px #8080803d, 0 16px 48px #00000033;
}
dialog button { position: absolute; inset: 11px 10px auto auto; width: 40px; height: 40px; box-shadow: none; font: 22px/1 system-ui; }
iframe { display: block; width: 100%; height: 100%; border: 0; }
@media ${SMALL_SCREEN} { dialog { inset: 0; width: 100%; height: 100%; border-radius: 0; } }
@media print { button, dialog { display: none; } }
`;
