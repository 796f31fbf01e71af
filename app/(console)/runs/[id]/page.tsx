import { runQuery } from "@/components/live/queries";
import { RunScreen } from "@/components/run/run-screen";
import { getRunDetail } from "@/lib/services/runs/detail";
import { type SearchParams, screen } from "../../screen";

export const metadata = { title: "Run" };

type Props = { params: Promise<{ id: string }>; searchParams: SearchParams };

export default async function RunPage({ params: path, searchParams }: Props) {
  const { id } = await path;
  return screen(`/runs/${id}`, searchParams, async ({ app, staff, params, queries }) => {
    queries.setQueryData(runQuery(id, params).queryKey, await getRunDetail(app, staff, id, params));
    return <RunScreen id={id} />;
  });
}
