import { ChecklistScreen } from "@/components/set-up/checklist-screen";
import { readChecklist } from "@/lib/services/set-up/checklist";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Set-up" };

export default function SetUpPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/set-up", searchParams, async ({ app, staff }) => {
    return <ChecklistScreen first={await readChecklist(app, staff)} />;
  });
}
