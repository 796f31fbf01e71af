import { LOADER_STYLES, SMALL_SCREEN } from "./loader-styles";
import type { ToFrame, ToLoader } from "./protocol";

// All of ours that runs in the shop's page: a button, a frame, and the errand of fetching tokens.

const LABELS = {
  en: { open: "Open chat", close: "Close chat", title: "Support chat" },
  zh: { open: "打开聊天", close: "关闭聊天", title: "客服聊天" },
};
const ICONS = {
  open: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z",
  close: "m6 10 6 6 6-6",
};
const SVG = "http://www.w3.org/2000/svg";

/** A third of a token's life, so that one failed renewal does no harm. */
const RENEW_EVERY_MS = 5 * 60_000;

const script = document.currentScript as HTMLScriptElement;
const { workspace, tokenUrl, lang = document.documentElement.lang } = script.dataset;
if (!workspace) throw new Error("The chat's script tag needs data-workspace.");

const { origin } = new URL(script.src);
const locale = /^zh\b/i.test(lang) ? "zh" : "en";
const labels = LABELS[locale];
const smallScreen = matchMedia(SMALL_SCREEN);
const address = `${origin}/widget/${encodeURIComponent(workspace)}`;
/** How a link in a mail asks for the chat, and for the tracker of a run. */
const link = /^#countersign-chat(?:=([\w-]+))?$/.exec(location.hash);
const wasOpenKey = `countersign:open:${workspace}`;

const button = document.createElement("button");
const icon = button.appendChild(document.createElementNS(SVG, "svg"));
const stroke = icon.appendChild(document.createElementNS(SVG, "path"));
const panel = document.createElement("dialog");
const frame = document.createElement("iframe");
/** The way out of a frame that has not loaded, which on a phone covers the button. */
const exit = panel.appendChild(document.createElement("button"));

let loaded = false;
let takeFocus = false;
let latestErrand = 0;

function tell(message: ToFrame) {
  if (loaded) frame.contentWindow?.postMessage(message, origin);
}

async function fetchToken(): Promise<ToFrame> {
  if (!tokenUrl) return { type: "signed-out" };
  const response = await fetch(tokenUrl, { cache: "no-store", signal: AbortSignal.timeout(15_000) });
  if (response.status === 401) return { type: "signed-out" };
  const { token } = await response.json();
  return response.ok && typeof token === "string" ? { type: "token", token } : { type: "shop-unreachable" };
}

async function renewToken() {
  if (!loaded) return;
  const errand = ++latestErrand;
  const answer = await fetchToken().catch((): ToFrame => ({ type: "shop-unreachable" }));
  // A slow answer may be about whoever was signed in before.
  if (errand === latestErrand) tell(answer);
}

function renewIfWatched() {
  if (panel.open && !document.hidden) void renewToken();
}

/** A browser that blocks storage throws at its mention, and then the chat only starts closed. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function reflectState() {
  const action = panel.open ? "close" : "open";
  button.setAttribute("aria-label", labels[action]);
  stroke.setAttribute("d", ICONS[action]);
  withStorage((storage) => storage.setItem(wasOpenKey, String(panel.open)));
  tell(panel.open ? { type: "opened", focus: takeFocus } : { type: "closed" });
}

function open(focus: boolean) {
  takeFocus = focus;
  if (!frame.isConnected) panel.append(frame);
  // Over the whole screen it is modal, so that a screen reader cannot stray into the page behind.
  if (smallScreen.matches) panel.showModal();
  else panel.open = true;
  if (focus) frame.focus();
  reflectState();
}

function mount() {
  const host = document.body.appendChild(document.createElement("countersign-chat"));
  const shadow = host.attachShadow({ mode: "open" });
  // A shop's content security policy may forbid a style element, but not a constructed sheet.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(LOADER_STYLES);
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(button, panel);
  host.lang = locale;
  // Without the shop's colour, the button keeps ours.
  fetch(`${address}/colour`, { credentials: "omit" })
    .then((response) => response.json())
    .then(
      ({ colour }) => host.style.setProperty("--brand", colour),
      () => {},
    );
  if (link) open(true);
  else if (withStorage((storage) => storage.getItem(wasOpenKey)) === "true") open(false);
  else reflectState();
}

icon.setAttribute("viewBox", "0 0 24 24");
icon.setAttribute("aria-hidden", "true");
panel.setAttribute("aria-label", labels.title);
exit.setAttribute("aria-label", labels.close);
exit.textContent = "×";
frame.title = labels.title;
frame.src = `${address}?locale=${locale}&run=${link?.[1] ?? ""}`;

button.addEventListener("click", () => (panel.open ? panel.close() : open(true)));
button.addEventListener("keydown", (event) => event.key === "Escape" && panel.close());
exit.addEventListener("click", () => panel.close());
panel.addEventListener("close", () => {
  if (panel.open) return;
  // A frame that never spoke is loaded afresh next time.
  if (exit.isConnected) {
    frame.remove();
    loaded = false;
  }
  reflectState();
  button.focus();
});
frame.addEventListener("load", () => {
  loaded = true;
  reflectState();
});
smallScreen.addEventListener("change", () => {
  if (!panel.open) return;
  panel.close();
  open(false);
});

addEventListener("message", (event: MessageEvent<ToLoader>) => {
  if (event.origin !== origin || event.source !== frame.contentWindow) return;
  exit.remove();
  if (event.data.type === "close") panel.close();
  if (event.data.type === "need-token") void renewToken();
});

// Another tab may have signed in as someone else meanwhile.
addEventListener("focus", renewIfWatched);
document.addEventListener("visibilitychange", renewIfWatched);
addEventListener("online", renewIfWatched);
setInterval(renewIfWatched, RENEW_EVERY_MS);
// For a shop that signs in and out without loading a page.
addEventListener("countersign:customer-changed", () => {
  tell({ type: "customer-changed" });
  void renewToken();
});

if (document.body) mount();
else addEventListener("DOMContentLoaded", mount);
