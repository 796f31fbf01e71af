import type { ReactNode } from "react";
import { SCREENS, SET_UP } from "@/components/shell/screens";
import { Shell } from "@/components/shell/shell";
import { countWaiting, describeWorkspace } from "@/lib/services/accounts/workspace";
import { can } from "@/lib/services/actor";
import { getApp } from "@/lib/services/app";
import { readChecklist } from "@/lib/services/set-up/checklist";
import { isSettingUp } from "@/lib/services/set-up/refund-step";
import { viewSwitch } from "@/lib/services/stop-switch/view";
import { currentStaff } from "../auth";

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  const staff = await currentStaff();
  // Only the page knows the address to come back to, so it is the one to send a stranger to sign in.
  if (!staff) return children;

  const app = getApp();
  const [workspace, counts, stopSwitch] = await Promise.all([
    describeWorkspace(app, staff),
    countWaiting(app, staff),
    viewSwitch(app, staff),
  ]);
  const checklist = (await isSettingUp(app, staff)) ? await readChecklist(app, staff) : null;
  const allowed = [SET_UP, ...SCREENS]
    .filter((screen) => can(staff, screen.permission))
    .map((screen) => screen.path);
  return (
    <Shell
      staff={staff}
      workspace={workspace}
      counts={counts}
      stopSwitch={stopSwitch}
      checklist={checklist}
      allowed={allowed}
      renderedAtMs={Date.now()}
    >
      {children}
    </Shell>
  );
}
