import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ThumbsDown, ThumbsUp } from "lucide-react";
import { ACTION_TITLES, isAction } from "@/lib/after-sales/actions/names";
import type { ConversationDetail } from "@/lib/services/conversations/detail";
import type { RunRow } from "@/lib/services/runs/row";
import { runLook } from "../runs/run-look";
import { Amount } from "../ui/amount";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { Fact, Section } from "../ui/section";
import { Unloaded } from "../ui/states";
import { Status } from "../ui/status";
import { Ago } from "../ui/time";
import { ActionDialog } from "./act/action-dialog";
import { OrderCard } from "./order-card";
import { ordersQuery } from "./queries";
import { handoffReason } from "./words";

export function CustomerPanel({ conversation }: { conversation: ConversationDetail }) {
  const { id, runs, rating, lastPresentAt } = conversation;
  const progress = runs.map(({ status }) => status).join();
  const query = useQuery({ ...ordersQuery(id, progress), placeholderData: keepPreviousData });
  const shop = query.data;

  return (
    <div className="space-y-6 p-4">
      <Section level="h3" title="Customer">
        <dl className="grid grid-cols-2 gap-x-4 gap-y-3">
          <Fact label="Id">{conversation.customerId}</Fact>
          {lastPresentAt && (
            <Fact label="In the chat">{conversation.isPresent ? "Now" : <Ago at={lastPresentAt} />}</Fact>
          )}
          <Fact label="Language">{conversation.locale === "zh" ? "Chinese" : "English"}</Fact>
          {rating && (
            <Fact label="Latest rating">
              <Badge tone={rating} icon={rating === "good" ? ThumbsUp : ThumbsDown}>
                {rating === "good" ? "Good" : "Bad"}
              </Badge>
            </Fact>
          )}
        </dl>
        <dl className="mt-3 space-y-3 empty:hidden">
          {shop?.account?.email && <Fact label="Email">{shop.account.email}</Fact>}
          {conversation.handoffReason && !conversation.waitingSince && (
            <Fact label="Last handoff">{handoffReason(conversation.handoffReason)}</Fact>
          )}
        </dl>
        {shop?.offered.includes("change_default_address") && (
          <div className="mt-3">
            <ActionDialog conversationId={id} shop={shop} actions={["change_default_address"]} />
          </div>
        )}
      </Section>
      {runs.length > 0 && (
        <Section level="h3" title="Latest requests">
          <ul className="divide-y rounded-lg border bg-surface">
            {runs.map((run) => (
              <Request key={run.id} run={run} />
            ))}
          </ul>
        </Section>
      )}
      <Section level="h3" title="Orders">
        {!shop && <Unloaded query={query} />}
        {shop?.orders.length === 0 && <p className="text-muted">The shop has no orders of theirs.</p>}
        <ul aria-label="Orders" className="space-y-2.5">
          {shop?.orders.map((order) => (
            <OrderCard key={order.id} order={order}>
              <ActionDialog conversationId={id} shop={shop} order={order} actions={order.actions} />
            </OrderCard>
          ))}
        </ul>
      </Section>
    </div>
  );
}

function Request({ run }: { run: RunRow }) {
  return (
    <li>
      <Link href={`/runs/${run.id}`} className="block space-y-1 px-3 py-2 -outline-offset-2 hover:bg-hover">
        <span className="flex justify-between gap-2">
          <span className="truncate font-medium">
            {isAction(run.workflow) ? ACTION_TITLES[run.workflow] : "Helpdesk ticket"} {run.order}
          </span>
          {run.money && <Amount money={run.money} />}
        </span>
        <span className="flex flex-wrap items-center justify-between gap-x-2 text-muted text-xs">
          <Status look={runLook(run)} />
          <Ago at={run.createdAt} />
        </span>
      </Link>
    </li>
  );
}
