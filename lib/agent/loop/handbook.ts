/** For each code that a tool can fail with, what the model should do about it. */
export type FailureCatalogue = Record<string, string>;

const OWN_FAILURES = {
  unknown_tool: "Use only the tools that are listed.",
  invalid_arguments: "Mend what the message names, and call again.",
  too_many_calls: "Make the call again, with fewer beside it.",
  tool_failed: "Do not guess what the result would have been. Offer a person.",
  interrupted: "Call again only if you still need it.",
};

export type LoopFailureCode = keyof typeof OWN_FAILURES;

/** For the system prompt. Codes that call for the same thing share a line. */
export function errorHandbook(catalogue: FailureCatalogue): string {
  const codesByAdvice = new Map<string, string[]>();
  for (const [code, advice] of Object.entries({ ...OWN_FAILURES, ...catalogue })) {
    codesByAdvice.set(advice, [...(codesByAdvice.get(advice) ?? []), code]);
  }
  const lines = [...codesByAdvice].map(([advice, codes]) => `- ${codes.join(", ")}: ${advice}`);
  return [
    "When a tool fails, act on its error code, and never show the code to the customer.",
    ...lines,
  ].join("\n");
}

/** Every code that a model can meet: the loop's own, and a catalogue's. */
export function errorCodes(catalogue: FailureCatalogue): string[] {
  return Object.keys({ ...OWN_FAILURES, ...catalogue });
}
