import { onTestFinished } from "vitest";
import { type Answer, type Asked, startJsonListener } from "./json-listener";

export type { Answer, Asked };

/** A mock provider's HTTP side, for one test. */
export async function jsonServer(handle: (asked: Asked) => Answer | Promise<Answer>) {
  const { close, ...listener } = await startJsonListener(handle);
  onTestFinished(close);
  return listener;
}
