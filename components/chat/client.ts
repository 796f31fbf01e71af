import type { Locale } from "@/lib/after-sales/wording";
import type { ChatRequest } from "@/lib/services/chat/say";
import type { ChatView } from "@/lib/services/chat/view";

const ANSWER_WITHIN_MS = 15_000;
/** More than two of the server's heartbeats: a connection can die without ever closing. */
const LONGEST_SILENCE_MS = 40_000;

/** One customer's calls to the chat's routes. */
export class ChatClient {
  constructor(
    /** Replaced as the shop renews it, and never by another customer's. */
    public token: string,
    private readonly locale: Locale,
    private readonly onRefused: () => void,
  ) {}

  /** `settled` means that another click, perhaps in another tab, answered the card first. */
  async say(message: Omit<ChatRequest, "locale">): Promise<"sent" | "settled" | "failed"> {
    const response = await this.call("/api/chat", {
      method: "POST",
      body: JSON.stringify({ ...message, locale: this.locale }),
      signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    }).catch(() => null);
    if (response?.ok) return "sent";
    return response?.status === 409 ? "settled" : "failed";
  }

  /**
   * Shows the chat, and again at each event, until the connection or the signal ends. Reads are made one
   * after another, so an older one cannot overtake a newer. Heartbeats count too, to cover a lost event.
   */
  async follow(signal: AbortSignal, show: (view: ChatView, live: boolean) => void): Promise<void> {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    signal.addEventListener("abort", hangUp, { signal: connection.signal });
    let watchdog = setTimeout(hangUp, ANSWER_WITHIN_MS);
    try {
      // Before the stream, so that behind a proxy that holds events back the chat is only slow.
      show(await this.read(connection.signal), false);
      const response = await this.call("/api/chat/events", { signal: connection.signal });
      if (!response.ok || !response.body) return;
      const events = response.body.getReader();
      while (!(await events.read()).done) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, LONGEST_SILENCE_MS);
        show(await this.read(connection.signal), true);
      }
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
  }

  private async read(signal: AbortSignal): Promise<ChatView> {
    const response = await this.call(`/api/chat?locale=${this.locale}`, { signal });
    if (!response.ok) throw new Error(`The chat answered ${response.status}`);
    const view = await response.json();
    signal.throwIfAborted();
    return view;
  }

  private async call(path: string, request: RequestInit): Promise<Response> {
    const headers = { authorization: `Bearer ${this.token}`, "content-type": "application/json" };
    const response = await fetch(path, { ...request, headers, credentials: "omit", cache: "no-store" });
    if (response.status === 401) this.onRefused();
    return response;
  }
}
