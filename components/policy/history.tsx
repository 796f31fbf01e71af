import { useQuery } from "@tanstack/react-query";
import type { PolicyHistory } from "@/lib/services/policy/history";
import { changesBetween } from "@/lib/services/policy/sentences";
import type { PolicyView } from "@/lib/services/policy/view";
import { Badge } from "../ui/badge";
import { Disclosure } from "../ui/disclosure";
import { Pager } from "../ui/pager";
import { Unloaded } from "../ui/states";
import { Moment } from "../ui/time";
import { useView } from "../ui/use-view";
import { Changes } from "./changes";
import { PolicyText } from "./policy-text";
import { versionsQuery } from "./queries";
import { StartDraft } from "./start-draft";
import type { PolicyDraft } from "./use-policy-draft";

type Props = { view: PolicyView; draft: PolicyDraft };

export function History({ view, draft }: Props) {
  const query = useQuery(versionsQuery(useView().params));
  if (!query.data) return <Unloaded query={query} />;
  return (
    <div className="max-w-4xl">
      <ol aria-label="Versions" className="m-4 divide-y rounded-lg border md:m-5">
        {query.data.versions.map((entry) => (
          <Entry key={entry.version} entry={entry} view={view} draft={draft} />
        ))}
      </ol>
      <Pager next={query.data.next} />
    </div>
  );
}

function Entry({ entry, view, draft }: Props & { entry: PolicyHistory["versions"][number] }) {
  const { version, document, by, confirmedBy, alone, changes } = entry;
  const mayRestore = view.mayEdit && changesBetween(view.document, document).length > 0;
  return (
    <li className="space-y-3 p-3.5">
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <div className="flex items-center gap-2">
            <h2 className="font-semibold tabular-nums">Version {version}</h2>
            {version === view.version && <Badge tone="good">In force</Badge>}
          </div>
          <p className="wrap-anywhere mt-0.5 text-muted text-xs/5">
            {by}
            {confirmedBy && `, confirmed by ${confirmedBy}`}
            {alone && " alone, as nobody else could confirm it"} · <Moment at={entry.at} />
          </p>
        </div>
        {mayRestore && (
          <StartDraft
            draft={draft}
            document={document}
            label={`Restore version ${version}`}
            href="/policy?tab=review"
          />
        )}
      </div>
      {changes?.length ? (
        <Changes changes={changes} />
      ) : (
        <p className="text-muted">{changes ? "The same rules, written another way." : "The first policy."}</p>
      )}
      <Disclosure label={`All of version ${version}`}>
        <div className="space-y-4">
          <PolicyText document={document} level="h3" />
        </div>
      </Disclosure>
    </li>
  );
}
