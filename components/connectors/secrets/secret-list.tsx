import { useQuery } from "@tanstack/react-query";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import type { SecretRow } from "@/lib/services/connectors/secrets";
import { Badge } from "../../ui/badge";
import { Unloaded } from "../../ui/states";
import { Ago } from "../../ui/time";
import { secretsQuery } from "../queries";
import { SecretDialog } from "./secret-dialog";

export function SecretList({
  connector: { name },
  mayEdit,
}: {
  connector: ConnectorDetail;
  mayEdit: boolean;
}) {
  const query = useQuery(secretsQuery(name));
  const rows = query.data;
  if (!rows) return <Unloaded query={query} />;

  return (
    <div className="max-w-4xl space-y-3">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <p className="text-muted">
          A secret goes in and never comes out. The configuration holds only its name.
        </p>
        {mayEdit && <SecretDialog connector={name} />}
      </div>
      {rows.length === 0 ? (
        <p className="rounded-lg border bg-canvas p-6 text-center text-muted">
          It has none. Those that its identity names will show here.
        </p>
      ) : (
        <ul aria-label="Secrets" className="divide-y rounded-lg border">
          {rows.map((row) => (
            <li key={row.name} className="flex items-center gap-3 px-3.5 py-3">
              <Description row={row} />
              {mayEdit && <SecretDialog connector={name} row={row} />}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Description({ row }: { row: SecretRow }) {
  const { name, standing, scope, written } = row;
  const label = standing?.label ?? name;
  return (
    <div className="wrap-anywhere min-w-0 flex-1 space-y-1">
      <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium">{label}</span>
        {label !== name && <code className="text-muted text-xs">{name}</code>}
        <Standing row={row} />
      </p>
      {standing?.refusal && (
        <p className="text-bad">It {standing.refusal}. Enter it again to widen its scope.</p>
      )}
      <p className="text-muted text-xs empty:hidden">
        {scope ? describeScope(scope) : standing?.help}
        {written && (
          <>
            {" "}
            · Set by {written.by}, <Ago at={written.at} />
          </>
        )}
      </p>
    </div>
  );
}

function describeScope({ hosts, access }: NonNullable<SecretRow["scope"]>): string {
  if (hosts.length === 0) return "Sent to no host";
  return `${access === "write" ? "Reads and writes" : "Only reads"} at ${hosts.join(", ")}`;
}

function Standing({ row: { standing } }: { row: SecretRow }) {
  if (!standing) return <Badge>Not used by this version</Badge>;
  if (standing.refusal) return <Badge tone="bad">Out of scope</Badge>;
  if (standing.isSet) return <Badge tone="good">Set</Badge>;
  return standing.optional ? <Badge>Not set, optional</Badge> : <Badge tone="bad">Missing</Badge>;
}
