import { WidgetScreen } from "@/components/settings/widget/widget-screen";
import { viewWidget } from "@/lib/services/chat/edit-widget";
import { type SearchParams, screen } from "../../screen";

export const metadata = { title: "Widget settings" };

export default function WidgetPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/settings/widget", searchParams, async ({ app, staff }) => (
    <WidgetScreen view={await viewWidget(app, staff)} />
  ));
}
