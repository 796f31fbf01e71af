import { createRoot } from "react-dom/client";
import { Chat } from "@/components/chat/chat";
import { focusComposer, isComposing } from "@/components/chat/composer";
import { Guest } from "@/components/chat/guest/guest";
import { remembered } from "@/components/chat/guest/remembered";
import { LocaleContext } from "@/components/chat/labels";
import { Placeholder } from "@/components/chat/placeholder";
import { answerTo, callChat } from "@/components/chat/requests";
import { Window } from "@/components/chat/window";
import type { ToFrame, ToLoader } from "./protocol";
import "./frame.css";

type Visitor = Exclude<ToFrame, { type: "opened" | "closed" | "customer-changed" }> | { type: "loading" };

const locale = document.body.dataset.locale === "zh" ? "zh" : "en";
const { workspace = "", run: linkedRun = "", origins, light, dark } = document.body.dataset;
const allowedOrigins = origins?.split(" ") ?? [];
/** On a page of its own there is no shop to ask who this is, and nothing to close. */
const standsAlone = parent === window;
const session = remembered<string>(`countersign:session:${workspace}`);
const root = createRoot(document.body.appendChild(document.createElement(standsAlone ? "main" : "div")));

let shopOrigin: string | undefined;
let visitor: Visitor = { type: standsAlone ? "signed-out" : "loading" };
let open = standsAlone;

function tell(message: ToLoader) {
  if (shopOrigin) parent.postMessage(message, shopOrigin);
}

const close = standsAlone ? undefined : () => tell({ type: "close" });
const needToken = () => tell({ type: "need-token" });

/** Only to tell one customer from the next. It is the server that verifies a token. */
function subjectOf(token: string): string {
  try {
    const payload = token.split(".")[1] ?? "";
    return String(JSON.parse(atob(payload.replaceAll("-", "+").replaceAll("_", "/"))).sub);
  } catch {
    return token;
  }
}

function keepSession(token: string | null) {
  session.set(token);
  render();
}

function endSession() {
  const token = session.get();
  if (!token) return;
  // If this is lost, so is the only copy of the token.
  void answerTo(callChat("/session", { method: "DELETE", keepalive: true }, token));
  keepSession(null);
}

function screen() {
  const shared = { linkedRun, watched: open && !document.hidden, onClose: close };
  // The key is what leaves nothing of the previous customer: no message, draft, request or stream.
  if (visitor.type === "token")
    return <Chat key={subjectOf(visitor.token)} token={visitor.token} onRefused={needToken} {...shared} />;
  if (visitor.type !== "signed-out") {
    return (
      <Window onClose={close}>
        <Placeholder state={visitor.type} onRetry={needToken} />
      </Window>
    );
  }
  const token = session.get();
  if (!token) return <Guest workspace={workspace} onSignedIn={keepSession} onClose={close} />;
  const forget = () => session.get() === token && keepSession(null);
  return <Chat key={token} token={token} onRefused={forget} onSignOut={endSession} {...shared} />;
}

function render() {
  root.render(<LocaleContext.Provider value={locale}>{screen()}</LocaleContext.Provider>);
}

function receive(message: ToFrame) {
  switch (message.type) {
    case "opened":
      open = true;
      needToken();
      return;
    case "closed":
      open = false;
      return;
    case "shop-unreachable":
      // The token in hand is good until it expires.
      if (visitor.type !== "token") visitor = message;
      return;
    case "token":
      visitor = message;
      // Otherwise whoever signed in by code would be back when this customer leaves.
      endSession();
      return;
    case "customer-changed":
      visitor = { type: "signed-out" };
      endSession();
      return;
    case "signed-out":
      visitor = message;
  }
}

addEventListener("message", (event: MessageEvent<ToFrame>) => {
  if (event.source !== parent || !allowedOrigins.includes(event.origin)) return;
  shopOrigin = event.origin;
  receive(event.data);
  render();
  if (event.data.type === "opened" && event.data.focus) focusComposer();
});

addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !isComposing(event)) close?.();
});
// A click straight into the frame, from a window where someone else signed in, never reaches the shop's page.
addEventListener("focus", needToken);
document.addEventListener("visibilitychange", render);
// Another tab has signed in or out.
addEventListener("storage", render);

if (light && dark) {
  document.documentElement.style.setProperty("--brand-light", light);
  document.documentElement.style.setProperty("--brand-dark", dark);
}
render();
