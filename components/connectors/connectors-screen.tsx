"use client";

import { useQuery } from "@tanstack/react-query";
import { Plug, Plus } from "lucide-react";
import type { ConnectorList } from "@/lib/services/connectors/list";
import { Button } from "../ui/button";
import { formatDuration } from "../ui/duration";
import { Link } from "../ui/link";
import { ScreenHeader } from "../ui/screen-header";
import { EmptyState, Unloaded } from "../ui/states";
import { Status } from "../ui/status";
import { DutyList } from "./duty-list";
import { ProtocolIcon } from "./protocol-icon";
import { connectorsQuery } from "./queries";
import { CONNECTOR_STATE, PROTOCOL } from "./words";

export function ConnectorsScreen({ mayEdit }: { mayEdit: boolean }) {
  const query = useQuery(connectorsQuery);
  const list = query.data;
  const isEmpty = list?.connectors.length === 0;
  const add = mayEdit && (
    <Button asChild variant="primary" size={isEmpty ? "regular" : "small"} className="ml-auto">
      <Link href="/connectors/new">
        <Plus />
        Add a connector
      </Link>
    </Button>
  );

  return (
    <>
      <ScreenHeader title="Connectors">{!isEmpty && add}</ScreenHeader>
      {!list && <Unloaded query={query} />}
      {isEmpty && (
        <EmptyState icon={Plug} title="Nothing is connected yet" action={add}>
          {mayEdit
            ? "Start with your shop, so that orders can be read and refunds paid. Nothing is sent until you switch it on."
            : "Once an admin has connected a shop, its health and history show here."}
        </EmptyState>
      )}
      {list && !isEmpty && (
        <div className="mx-auto max-w-5xl space-y-8 px-4 py-6 md:px-8 md:py-7">
          <ul aria-label="Connectors" className="divide-y overflow-hidden rounded-lg border">
            {list.connectors.map((connector) => (
              <Row key={connector.name} connector={connector} />
            ))}
          </ul>
          <DutyList list={list} mayEdit={mayEdit} />
        </div>
      )}
    </>
  );
}

function Row({ connector }: { connector: ConnectorList["connectors"][number] }) {
  const { name, title, protocol, version, state, p95Ms } = connector;
  return (
    <li>
      <Link
        href={`/connectors/${name}`}
        className="flex items-center gap-3 px-3.5 py-3 -outline-offset-2 hover:bg-hover"
      >
        <ProtocolIcon protocol={protocol} />
        <span className="min-w-0 flex-1">
          <span className="block truncate font-medium">{title}</span>
          <span className="block truncate text-muted text-xs">
            {name} · {PROTOCOL[protocol].label} · Version {version}
          </span>
        </span>
        {state !== "off" && p95Ms !== null && (
          <span className="text-muted text-xs tabular-nums max-sm:hidden">p95 {formatDuration(p95Ms)}</span>
        )}
        <Status look={CONNECTOR_STATE[state]} />
      </Link>
    </li>
  );
}
