import { useQuery } from "@tanstack/react-query";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import { Badge } from "../ui/badge";
import { Raw } from "../ui/copy";
import { Disclosure } from "../ui/disclosure";
import { ViewLink } from "../ui/link";
import { Pager } from "../ui/pager";
import { Unloaded } from "../ui/states";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";
import { DiffView } from "./diff-view";
import { PublishDialog } from "./publish-dialog";
import { versionQuery, versionsQuery } from "./queries";

type Props = { connector: ConnectorDetail; mayEdit: boolean };

export function History({ connector, mayEdit }: Props) {
  const { params, addressWith } = useView();
  const query = useQuery(versionsQuery(connector.name, params.after));
  if (!query.data) return <Unloaded query={query} />;
  const { versions, next } = query.data;
  const selected = Number(params.id ?? versions[0]?.version ?? connector.version);

  return (
    <div className="grid gap-x-8 gap-y-5 lg:grid-cols-[16rem_minmax(0,1fr)]">
      <div className="min-w-0">
        <ul aria-label="Versions" className="space-y-0.5">
          {versions.map(({ version, by, at }) => (
            <li key={version}>
              <ViewLink
                href={addressWith({ id: String(version) })}
                aria-current={version === selected || undefined}
                className="block rounded-md px-2.5 py-2 hover:bg-hover aria-[current]:bg-accent-soft/60"
              >
                <span className="flex items-center gap-2 font-medium tabular-nums">
                  Version {version}
                  {version === connector.version && <Badge tone="good">Current</Badge>}
                </span>
                <span className="wrap-anywhere text-muted text-xs">
                  {by} · <Ago at={at} />
                </span>
              </ViewLink>
            </li>
          ))}
        </ul>
        <Pager next={next} />
      </div>
      <Version connector={connector} mayEdit={mayEdit} version={selected} />
    </div>
  );
}

function Version({ connector, mayEdit, version }: Props & { version: number }) {
  const view = useView();
  const query = useQuery(versionQuery(connector.name, version));
  if (!query.data) return <Unloaded query={query} />;
  const { text, diff } = query.data;

  return (
    <section className="min-w-0 space-y-3">
      <div className="flex min-h-8 flex-wrap items-center justify-between gap-3">
        <h2 className="font-semibold">
          {version === 1 ? "Version 1, as it began" : `What changed in version ${version}`}
        </h2>
        {mayEdit && version < connector.version && (
          <PublishDialog
            connector={connector.name}
            text={text}
            trigger={`Roll back to version ${version}`}
            triggerProps={{ size: "small" }}
            title={`Roll back to version ${version}, as a new version?`}
            onPublished={() => view.replace({ id: undefined, after: undefined })}
          />
        )}
      </div>
      {version === 1 ? (
        <Raw label="YAML" value={text} />
      ) : (
        <>
          <DiffView diff={diff} />
          <Disclosure label="The whole version">
            <Raw label="YAML" value={text} />
          </Disclosure>
        </>
      )}
    </section>
  );
}
