import type { PermissionsView } from "@/lib/services/permissions/view";
import { Badge } from "../ui/badge";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { Section } from "../ui/section";
import { Ago } from "../ui/time";
import { useView } from "../ui/use-view";

const MOST_CHANGES_NAMED = 3;

function describeChanges({ changes }: PermissionsView["history"][number]): string {
  if (changes.length === 0) return "The same rules in another order";
  const named = changes.slice(0, MOST_CHANGES_NAMED).map(({ kind, name }) => `${kind} “${name}”`);
  const more = changes.length - named.length;
  return [...named, ...(more > 0 ? [`${more} more`] : [])].join(" · ");
}

export function History({ view }: { view: PermissionsView }) {
  const { addressWith } = useView();
  return (
    <Section title="History">
      <ul aria-label="History" className="divide-y overflow-hidden rounded-lg border">
        {view.history.map((row) => (
          <li key={row.version}>
            <ViewLink
              href={addressWith({ version: row.version === view.latest ? undefined : String(row.version) })}
              aria-current={row.version === view.version || undefined}
              className={classes(
                "block px-3.5 py-2.5 -outline-offset-2",
                row.version === view.version ? "bg-accent-soft/60" : "hover:bg-hover",
              )}
            >
              <span className="flex items-center gap-2">
                <span className="whitespace-nowrap font-medium tabular-nums">Version {row.version}</span>
                {row.version === view.latest && <Badge tone="good">Current</Badge>}
                <span className="ml-auto text-muted text-xs">
                  <Ago at={row.publishedAt} />
                </span>
              </span>
              <span className="wrap-anywhere mt-0.5 block text-muted text-xs/5">
                {row.publishedBy}: {describeChanges(row)}
              </span>
            </ViewLink>
          </li>
        ))}
      </ul>
    </Section>
  );
}
