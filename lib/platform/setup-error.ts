/** A problem that the operator can mend. Its message is one sentence, shown without a stack trace. */
export class SetupError extends Error {
  override name = "SetupError";
}
