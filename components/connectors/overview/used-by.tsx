import { useQuery } from "@tanstack/react-query";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import { withParams } from "../../ui/address";
import { counted } from "../../ui/counted";
import { Disclosure } from "../../ui/disclosure";
import { Problem } from "../../ui/field";
import { TextLink } from "../../ui/link";
import { Fact, Section } from "../../ui/section";
import { usageQuery } from "../queries";
import { inWords, listDuties } from "../words";

export function UsedBy({ connector: { name, duties } }: { connector: ConnectorDetail }) {
  const { data: usage, error } = useQuery(usageQuery(name));
  return (
    <Section title="What uses it">
      <Problem>{error?.message}</Problem>
      <dl className="space-y-4">
        <Fact label="Duties">
          {duties.length > 0 ? inWords(listDuties(duties)) : "None"} ·{" "}
          <TextLink href="/connectors">All duties</TextLink>
        </Fact>
        {usage && usage.workflows.length > 0 && (
          <Fact label="Workflows">
            {usage.workflows.map(({ name: workflow, title, steps }) => (
              <Disclosure key={workflow} label={`${title}: ${counted(steps.length, "step")}`}>
                {steps.map(({ id, title }) => (
                  <p key={id} className="pl-4.5">
                    <TextLink href={withParams("/workflows", { workflow, step: id })}>{title}</TextLink>
                  </p>
                ))}
              </Disclosure>
            ))}
          </Fact>
        )}
        {usage && (
          <Fact label={usage.isPartial ? "Unfinished runs, among the newest" : "Unfinished runs"}>
            {usage.pinned.length === 0 && "None"}
            {usage.pinned.map(({ version, runs, newest }) => (
              <Disclosure key={version} label={`Version ${version}: ${counted(runs, "run")}`}>
                {newest.map(({ id, reference }) => (
                  <p key={id} className="pl-4.5">
                    <TextLink href={`/runs/${id}`}>
                      {reference ? `Order ${reference}` : `Run ${id.slice(-8)}`}
                    </TextLink>
                  </p>
                ))}
                {runs > newest.length && (
                  <p className="pl-4.5 text-muted">and {runs - newest.length} older</p>
                )}
              </Disclosure>
            ))}
          </Fact>
        )}
      </dl>
    </Section>
  );
}
