import { ModelScreen } from "@/components/settings/model/model-screen";
import { modelQuery } from "@/components/settings/model/queries";
import { viewModel } from "@/lib/services/models/view";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Model" };

export default function ModelPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/settings", searchParams, async ({ app, staff, queries }) => {
    queries.setQueryData(modelQuery().queryKey, await viewModel(app, staff));
    return <ModelScreen />;
  });
}
