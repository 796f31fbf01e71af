import type { StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { Intake } from "./intake";

export function helpdeskSteps(office: BackOffice): Record<string, StepHandler> {
  return {
    "helpdesk.read_ticket": (step) => new Intake(office, step).take(),
    "helpdesk.comment": ({ run }) => ({ kind: "act", tool: "add_comment", args: run.input }),
  };
}
