import { notFound, redirect } from "next/navigation";
import { SET_UP, WORK_SCREENS } from "@/components/shell/screens";
import { can } from "@/lib/services/actor";
import { getApp } from "@/lib/services/app";
import { isSettingUp } from "@/lib/services/set-up/refund-step";
import { currentStaff } from "./auth";

export default async function Home() {
  const staff = await currentStaff();
  if (!staff) redirect("/sign-in");
  if (await isSettingUp(getApp(), staff)) redirect(SET_UP.path);
  redirect(WORK_SCREENS.find((screen) => can(staff, screen.permission))?.path ?? notFound());
}
