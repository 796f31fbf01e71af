import { ConnectorScreen } from "@/components/connectors/connector-screen";
import { connectorQuery, usageQuery } from "@/components/connectors/queries";
import { can } from "@/lib/services/actor";
import { getConnector } from "@/lib/services/connectors/detail";
import { getUsage } from "@/lib/services/connectors/usage";
import { type SearchParams, screen } from "../../screen";

export const metadata = { title: "Connector" };

type Props = { params: Promise<{ name: string }>; searchParams: SearchParams };

export default async function ConnectorPage({ params: path, searchParams }: Props) {
  const { name } = await path;
  return screen(`/connectors/${name}`, searchParams, async ({ app, staff, queries }) => {
    const [connector, usage] = await Promise.all([
      getConnector(app, staff, { connector: name }),
      getUsage(app, staff, { connector: name }),
    ]);
    queries.setQueryData(connectorQuery(name).queryKey, connector);
    queries.setQueryData(usageQuery(name).queryKey, usage);
    return <ConnectorScreen name={name} mayEdit={can(staff, "connectors.edit")} />;
  });
}
