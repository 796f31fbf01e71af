import type { RunDetail } from "@/lib/services/runs/detail";
import { TextLink } from "../ui/link";
import { Section } from "../ui/section";
import { Ago } from "../ui/time";

export function Tasks({ tasks }: { tasks: RunDetail["tasks"] }) {
  return (
    <Section title="Tasks">
      <ul className="divide-y rounded-lg border">
        {tasks.map(({ id, title, advice, closed }) => (
          <li key={id} className="wrap-anywhere space-y-0.5 px-3.5 py-2.5">
            <p className="font-medium">{title}</p>
            {closed ? (
              <p className="text-muted">
                Closed by {closed.by} <Ago at={closed.at} />:{" "}
                <span className="whitespace-pre-wrap text-ink">“{closed.note}”</span>
              </p>
            ) : (
              <p className="text-muted">
                {advice} <TextLink href="/reconciliation?tab=tasks">Go to the open tasks</TextLink>
              </p>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
