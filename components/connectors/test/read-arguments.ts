import type { Trial } from "@/lib/services/connectors/trials";

/** What was typed, as the values that a trial takes. Text stays text, and anything else is written as JSON. */
export function readArguments(wanted: Trial["arguments"], typed: Record<string, string>) {
  const args: Record<string, ReturnType<typeof JSON.parse>> = {};
  const problems: Record<string, string> = {};
  for (const { name, type, required } of wanted) {
    const text = typed[name] ?? "";
    if (text === "") {
      if (required) problems[name] = "Is needed";
      continue;
    }
    try {
      args[name] = type === "string" ? text : JSON.parse(text);
    } catch {
      if (type === "any") args[name] = text;
      else problems[name] = type === "integer" || type === "number" ? "Must be a number" : "Must be JSON";
    }
  }
  return { args, problems };
}
