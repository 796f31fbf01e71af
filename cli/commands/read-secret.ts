import { createInterface } from "node:readline/promises";
import { buffer } from "node:stream/consumers";
import { SetupError } from "@/lib/platform/setup-error";

const LARGEST_SECRET_KIB = 16;

/** With no output to write to, what is typed is not shown. */
async function askUnseen(prompt: string): Promise<string> {
  const terminal = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(prompt);
  try {
    for await (const line of terminal) return line;
    return "";
  } finally {
    terminal.close();
    process.stderr.write("\n");
  }
}

/** From standard input, because an argument would show in the shell's history and the list of processes. */
export async function readSecret(): Promise<string> {
  const given = process.stdin.isTTY
    ? await askUnseen("The secret (not shown): ")
    : new TextDecoder().decode(await buffer(process.stdin));
  const value = given.replace(/[\r\n]+$/, "");
  if (value.trim() === "") throw new SetupError("Standard input was empty, so give the secret there.");
  if (/[\0\uFFFD]/.test(value))
    throw new SetupError("The secret is not UTF-8 text, so save it as UTF-8 and give it again.");
  if (Buffer.byteLength(value) > LARGEST_SECRET_KIB * 1024)
    throw new SetupError(`A secret may have at most ${LARGEST_SECRET_KIB} KiB.`);
  return value;
}
