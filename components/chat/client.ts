import type { Locale } from "@/lib/after-sales/wording";
import type { ChatRequest } from "@/lib/services/chat/say";
import type { ChatView } from "@/lib/services/chat/view";
import { ANSWER_WITHIN_MS, type Answer, answerTo, callChat, posting } from "./requests";

const UPLOAD_WITHIN_MS = 90_000;
/** More than two of the server's heartbeats: a connection can die without ever closing. */
const LONGEST_SILENCE_MS = 40_000;

/** One customer's calls to the chat's routes. */
export class ChatClient {
  constructor(
    /** Replaced as the shop renews it, and never by another customer's. */
    public token: string,
    private readonly locale: Locale,
    private readonly onRefused: () => void,
    private readonly linkedRun: string,
  ) {}

  say(message: Omit<ChatRequest, "locale">): Promise<Answer> {
    return this.post("", { ...message, locale: this.locale });
  }

  askForPerson(): Promise<Answer> {
    return this.post("/person", { locale: this.locale });
  }

  rate(rating: "good" | "bad"): Promise<Answer> {
    return this.post("/rating", { rating });
  }

  sendPhoto(key: string, body: Blob): Promise<Answer> {
    const request = { method: "POST", body, signal: AbortSignal.timeout(UPLOAD_WITHIN_MS) };
    return answerTo(this.call(`/photos?key=${key}&locale=${this.locale}`, request));
  }

  async photo(sequence: number, signal: AbortSignal): Promise<Blob> {
    return (await this.get(`/photos?sequence=${sequence}`, signal)).blob();
  }

  earlier(before: number): Promise<ChatView> {
    return this.read(AbortSignal.timeout(ANSWER_WITHIN_MS), `before=${before}`);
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
      const response = await this.call("/events", { signal: connection.signal });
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

  private async read(signal: AbortSignal, query = `run=${this.linkedRun}`): Promise<ChatView> {
    const view = await (await this.get(`?locale=${this.locale}&${query}`, signal)).json();
    signal.throwIfAborted();
    return view;
  }

  private async get(path: string, signal: AbortSignal): Promise<Response> {
    const response = await this.call(path, { signal });
    if (!response.ok) throw new Error(`The chat answered ${response.status}`);
    return response;
  }

  private post(path: string, body: object): Promise<Answer> {
    return answerTo(this.call(path, posting(body)));
  }

  private async call(path: string, request: RequestInit): Promise<Response> {
    const response = await callChat(path, request, this.token);
    if (response.status === 401) this.onRefused();
    return response;
  }
}
