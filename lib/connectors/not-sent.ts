import { type Failure, failure } from "@/lib/core/failure";

/** Stops a call at a point where it is certain that the provider has not been asked. */
export class NotSent extends Error {
  override name = "NotSent";
  readonly failure: Failure;

  constructor(...args: Parameters<typeof failure>) {
    super(args[2]);
    this.failure = failure(...args);
  }
}

/** By name, because Next.js bundles each route apart: a class can exist several times in one process. */
export function isNotSent(error: unknown): error is NotSent {
  return error instanceof Error && error.name === "NotSent";
}
