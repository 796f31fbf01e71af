import { type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard error, which leaves standard output to a command's own result. */
export function createLog(level: string): Log {
  return pino({ level, base: { pid: process.pid }, serializers: { error: describeError } }, process.stderr);
}

/** Only these fields: a database or HTTP error's others can carry the row or the request. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { message: String(error) };
  return { name: error.name, message: error.message, stack: error.stack };
}
