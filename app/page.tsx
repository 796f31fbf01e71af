import { notFound, redirect } from "next/navigation";
import { SCREENS } from "@/components/shell/screens";
import { can } from "@/lib/services/actor";
import { currentStaff } from "./auth";

export default async function Home() {
  const staff = await currentStaff();
  if (!staff) redirect("/sign-in");
  redirect(SCREENS.find((screen) => can(staff, screen.permission))?.path ?? notFound());
}
