import type { ReactNode } from "react";
import { SCREENS } from "@/components/shell/screens";
import { Shell } from "@/components/shell/shell";
import { countWaiting, describeWorkspace } from "@/lib/services/accounts/workspace";
import { can } from "@/lib/services/actor";
import { getApp } from "@/lib/services/app";
import { currentStaff } from "../auth";

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const staff = await currentStaff();
  // Only the page knows the address to come back to, so it is the one to send a stranger to sign in.
  if (!staff) return children;

  const app = getApp();
  const [workspace, counts] = await Promise.all([describeWorkspace(app, staff), countWaiting(app, staff)]);
  const allowed = SCREENS.filter((screen) => can(staff, screen.permission)).map((screen) => screen.path);
  return (
    <Shell staff={staff} workspace={workspace} counts={counts} allowed={allowed} renderedAtMs={Date.now()}>
      {children}
    </Shell>
  );
}
