import { ConnectorsScreen } from "@/components/connectors/connectors-screen";
import { connectorsQuery } from "@/components/connectors/queries";
import { can } from "@/lib/services/actor";
import { listConnectors } from "@/lib/services/connectors/list";
import { type SearchParams, screen } from "../screen";

export const metadata = { title: "Connectors" };

export default function ConnectorsPage({ searchParams }: { searchParams: SearchParams }) {
  return screen("/connectors", searchParams, async ({ app, staff, queries }) => {
    queries.setQueryData(connectorsQuery.queryKey, await listConnectors(app, staff));
    return <ConnectorsScreen mayEdit={can(staff, "connectors.edit")} />;
  });
}
