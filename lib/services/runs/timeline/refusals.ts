import { z } from "zod";
import type { EventDraft } from "@/lib/core/event-chain";
import { DENIALS, explainDenial } from "@/lib/core/permissions";
import type { GatewayRule } from "@/lib/runtime/tool-access";

const GATEWAY_RULES: Record<string, string> = {
  listed_tools: "A step may use only the tools that it lists",
  input_schema: "Arguments must fit the tool's schema",
  ownership: "A run may touch only what belongs to its own customer",
  resource_state: "An action must fit the order as it stands",
  approval: "An action needs an unused approval of exactly what it does",
  rejection_stands: "What a person has rejected is not asked for again",
  recorded_request: "Only the request that was recorded may be sent",
} satisfies Record<GatewayRule, string>;

const ByMatrix = z.object({ code: z.enum(DENIALS), rule: z.string().nullable(), matrixVersion: z.int() });

/** Words for a `gateway.refused` event. */
export function tellRefusal(data: EventDraft["data"]): { title: string; detail: string } {
  const title = `The gateway refused ${data.tool}`;
  const denial = ByMatrix.safeParse(data).data;
  if (denial) {
    const why = explainDenial(String(data.tool), denial);
    return { title, detail: `${why} Permissions, version ${denial.matrixVersion}.` };
  }
  return { title, detail: `${GATEWAY_RULES[String(data.rule)] ?? "Reason"}: ${data.code}.` };
}
