import type { z } from "zod";
import { describeIssue, failed, ok, type Result } from "@/lib/core/failure";
import type { Caller, Owned, Tool } from "@/lib/core/tool";
import type { ToolSource } from "./tool-access";

/** Reads for one customer. A step is one, and so is what `openReader` gives to code that has no run. */
export type Reader = {
  read<Value>(tool: string, args: unknown, shape: z.ZodType<Value>): Promise<Result<Value>>;
  offers(tool: string): Promise<boolean>;
};

export const NOT_OWNER = failed("POLICY_DENIED", "not_owner", "It belongs to another customer.");

export function isFor({ owner }: Owned<unknown>, customerId: string | null): boolean {
  return owner === null || owner === customerId;
}

const READ_WITHIN_MS = 30_000;

/** Only a tool that reads, with arguments that fit, on what the caller's customer owns. */
export async function readFor<Value>(
  caller: Caller,
  name: string,
  tool: Tool | null | undefined,
  input: unknown,
  shape: z.ZodType<Value>,
): Promise<Result<Value>> {
  if (tool?.kind !== "read") return failed("UNKNOWN", "tool_unavailable", `No connector offers ${name}.`);
  const args = tool.input.safeParse(input);
  if (args.error) return failed("INVALID_INPUT", "invalid_arguments", describeIssue(args.error));
  const read = await tool.read(args.data, caller);
  if (read.kind === "failed") return read;
  return isFor(read.value, caller.customerId) ? ok(shape.parse(read.value.value)) : NOT_OWNER;
}

/** The gateway's reading side, outside a run. */
export function openReader(tools: ToolSource, workspaceId: string, customerId: string): Reader {
  return {
    offers: async (name) => (await tools(workspaceId, name, {})) !== null,
    async read(name, input, shape) {
      const caller = { customerId, signal: AbortSignal.timeout(READ_WITHIN_MS), jobs: {} };
      return readFor(caller, name, (await tools(workspaceId, name, {}))?.tool, input, shape);
    },
  };
}
