import { explainFailure } from "./explain-failure";
import type { Records } from "./records";
import { StoredFailure } from "./stored";

/** What stops the run now comes before what took it off its path earlier. */
export function causeOf({ run, signals }: Records, nameOf: (ref: string) => string) {
  const failure = StoredFailure.parse(run.setback ?? run.failure);
  if (!failure) return null;

  const reason = failure.context?.reason;
  const saidSo = (kind: "reject" | "cancel") =>
    signals.find(({ body }) => body.kind === kind && body.reason === reason);
  const rejection = failure.code === "rejected" && saidSo("reject");
  if (rejection) return { text: `${nameOf(rejection.sender)} rejected the request: “${reason}”`, failure };
  const cancellation = failure.code === "cancelled" && saidSo("cancel");
  if (cancellation) return { text: `${nameOf(cancellation.sender)} cancelled the run: “${reason}”`, failure };
  return { text: explainFailure(failure), failure };
}
