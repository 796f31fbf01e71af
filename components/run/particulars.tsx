import type { RunDetail } from "@/lib/services/runs/detail";
import { runName } from "../runs/run-line";
import { runLook } from "../runs/run-look";
import { withParams } from "../ui/address";
import { Link, TextLink } from "../ui/link";
import { Fact, Section } from "../ui/section";
import { Status } from "../ui/status";
import { Ago, Moment } from "../ui/time";
import { Pins } from "./pins";

export function Particulars({ run }: { run: RunDetail }) {
  const { order, customerId, reading, customerSees, approvalId } = run;
  return (
    <div className="min-w-0 space-y-8 xl:pt-2">
      <Section title="Details">
        <dl className="grid gap-4 sm:max-xl:grid-cols-2">
          {order && (
            <Fact label="Order">
              <TextLink href={withParams("/runs", { q: order })}>{order}</TextLink>
            </Fact>
          )}
          {customerId && (
            <Fact label="Customer">
              <TextLink href={withParams("/runs", { q: customerId, workflow: "all" })}>{customerId}</TextLink>
            </Fact>
          )}
          {approvalId && (
            <Fact label="Approval">
              <TextLink
                href={withParams("/approvals", {
                  id: approvalId,
                  tab: run.approvalPending ? undefined : "decided",
                })}
              >
                View the request
              </TextLink>
            </Fact>
          )}
          <Fact label="Workflow">
            {run.workflow.title}, version {run.workflow.version}
          </Fact>
          {run.connectors.length > 0 && (
            <Fact label="Connectors">
              <Pins run={run} />
            </Fact>
          )}
          <Fact label="Started by">{run.startedBy}</Fact>
          <Fact label="Started">
            <Moment at={run.createdAt} />
          </Fact>
          {reading && (
            <Fact label="What to refund was decided by">
              {reading.by.kind === "model"
                ? `The model (${reading.by.name})`
                : "Built-in rules, with no model"}
              <span className="mt-0.5 block text-muted text-xs">{reading.proposal.summary}</span>
            </Fact>
          )}
          {customerSees && (
            <Fact label="What the customer sees">
              {customerSees.headline}
              <span className="mt-0.5 block text-muted text-xs">{customerSees.detail}</span>
            </Fact>
          )}
        </dl>
      </Section>

      {run.related.length > 0 && (
        <Section title="Latest in the same conversation">
          <ul className="-mx-2">
            {run.related.map((other) => (
              <li key={other.id}>
                <Link
                  href={`/runs/${other.id}`}
                  className="flex flex-wrap items-center gap-x-2 rounded-md px-2 py-1.5 hover:bg-hover"
                >
                  <span className="truncate">{runName(other)}</span>
                  <span className="mr-auto text-muted text-xs">
                    <Ago at={other.createdAt} />
                  </span>
                  <Status look={runLook(other)} />
                </Link>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </div>
  );
}
