import { ArrowRight, GitCompareArrows, PencilLine } from "lucide-react";
import { isEnding } from "@/lib/core/run-status";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import type { Revision } from "@/lib/services/approvals/revise/revision";
import { Amount } from "../../ui/amount";
import { Button } from "../../ui/button";
import { ViewLink } from "../../ui/link";
import { Notice } from "../../ui/notice";
import { useView } from "../../ui/use-view";
import { ChangeTable } from "./change-table";

/** How a request differs from the one that it replaced or, once it is replaced itself, from the latest. */
export function ProposalChanges({ card }: { card: ApprovalCard }) {
  const { previous, replacement } = card.revision;
  if (replacement) return <Replaced card={card} {...replacement} />;
  return previous && <Changed isPending={card.status === "PENDING"} {...previous} />;
}

type Previous = NonNullable<Revision["previous"]>;

function titleOf({ edit, refusal }: Previous) {
  if (!edit) return "Changed since it was approved";
  if (!refusal) return `Edited by ${edit.by}`;
  return (
    <>
      {edit.by}’s edit to <Amount money={edit.to} /> could not be carried out
    </>
  );
}

function Changed({ isPending, ...previous }: Previous & { isPending: boolean }) {
  const { edit, refusal, changes } = previous;
  return (
    <Notice
      tone={edit && !refusal ? "accent" : "doubt"}
      icon={edit ? PencilLine : GitCompareArrows}
      title={titleOf(previous)}
    >
      {refusal && <p>{refusal}</p>}
      {edit?.note && <Note>{edit.note}</Note>}
      {isPending && edit?.approves && !refusal && (
        <p>
          Their approval does not hold, as the order, the amount or the policy has changed since they saw it.
        </p>
      )}
      <ChangeTable changes={changes} />
    </Notice>
  );
}

type ReplacedProps = NonNullable<Revision["replacement"]> & { card: ApprovalCard };

function Replaced({ card, edit, latest, changes }: ReplacedProps) {
  const { addressWith } = useView();
  const cause = edit ? `${edit.by} has edited it` : "its approval was void, and it was asked for again";
  return (
    <Notice tone="doubt" icon={GitCompareArrows} title={`This request is out of date: ${cause}`}>
      {edit?.note && <Note>{edit.note}</Note>}
      <ChangeTable changes={changes} />
      {latest ? (
        <Button asChild size="small" className="mt-1.5">
          <ViewLink href={addressWith({ id: latest.id })}>
            Open the new request
            <ArrowRight />
          </ViewLink>
        </Button>
      ) : (
        <p>
          {isEnding(card.run.status)
            ? "The run ended before it asked again for "
            : "The run has yet to ask again for "}
          <Amount money={edit?.to ?? null} />.
        </p>
      )}
    </Notice>
  );
}

function Note({ children }: { children: string }) {
  return (
    <p>
      “<bdi>{children}</bdi>”
    </p>
  );
}
