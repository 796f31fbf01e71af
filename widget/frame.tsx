import { createRoot } from "react-dom/client";
import { Chat } from "@/components/chat/chat";
import { focusComposer, isComposing } from "@/components/chat/composer";
import { LocaleContext } from "@/components/chat/labels";
import { Placeholder } from "@/components/chat/placeholder";
import { Window } from "@/components/chat/window";
import type { ToFrame, ToLoader } from "./protocol";
import "./frame.css";

type Visitor = Exclude<ToFrame, { type: "opened" | "closed" }> | { type: "loading" };

const locale = document.body.dataset.locale === "zh" ? "zh" : "en";
const allowedOrigins = document.body.dataset.origins?.split(" ") ?? [];
const root = createRoot(document.body.appendChild(document.createElement("div")));

let shopOrigin: string | undefined;
let visitor: Visitor = { type: "loading" };
let open = false;

function tell(message: ToLoader) {
  if (shopOrigin) parent.postMessage(message, shopOrigin);
}

const close = () => tell({ type: "close" });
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

function screen() {
  if (visitor.type !== "token") {
    return (
      <Window onClose={close}>
        <Placeholder state={visitor.type} onRetry={needToken} />
      </Window>
    );
  }
  const { token } = visitor;
  const watched = open && !document.hidden;
  // The key is what leaves nothing of the previous customer: no message, draft, request or stream.
  return (
    <Chat key={subjectOf(token)} token={token} watched={watched} onRefused={needToken} onClose={close} />
  );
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
  if (event.key === "Escape" && !isComposing(event)) close();
});
// A click straight into the frame, from a window where someone else signed in, never reaches the shop's page.
addEventListener("focus", needToken);
document.addEventListener("visibilitychange", render);

render();
