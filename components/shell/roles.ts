import type { Role } from "@/lib/platform/db/generated/enums";

export const ROLE_NAMES: Record<Role, string> = {
  admin: "Admin",
  lead: "Lead",
  agent: "Agent",
  finance: "Finance",
  auditor: "Auditor",
};
