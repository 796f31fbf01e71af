import type { IncomingHttpHeaders } from "node:http";
import type { z } from "zod";

/** What a script has the model do. */
export type Move = {
  text?: string;
  /** An `input` that is a string is sent as it is, where the API allows that. */
  calls?: { name: string; input: object | string }[];
  /** The API's own word for why it stopped, in place of the normal one. */
  stop?: string;
  refusal?: string;
};

/** A request, in the same terms for every API. */
export type Seen = {
  system: string;
  /** Every text and result of the history, in order. */
  texts: string[];
  /** The results with which the request ends. */
  results: { id: string; text: string }[];
  tools: string[];
  wantsJson: boolean;
  replyTokens: number;
};

export type Usage = { input: number; output: number };

/** One API's rules and shapes. */
export type Api<Body = never> = {
  path: string;
  shape: z.ZodType<Body>;
  keyIn(headers: IncomingHttpHeaders): string | undefined;
  /** Throws a `Rejection` for whatever the real one would answer with 400. */
  read(body: Body, headers: IncomingHttpHeaders): Seen;
  answer(body: Body, move: Move, usage: Usage): object;
  error(message: string): object;
  tooLong(tokens: number, window: number): object;
};

export class Rejection extends Error {}

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw new Rejection(message);
}

export const bearerIn = (headers: IncomingHttpHeaders) => headers.authorization?.replace(/^Bearer /, "");

export const asArguments = (input: object | string) =>
  typeof input === "string" ? input : JSON.stringify(input);
