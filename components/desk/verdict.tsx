import type { OutcomeDetail } from "@/lib/services/desk/outcome";
import { effectLook, providerReason } from "../run/effect-words";
import { Notice } from "../ui/notice";
import { SETTLEMENT } from "../ui/status";

function wordsFor(outcome: OutcomeDetail): { title: string; text: string } {
  const { status, money, settlement, providerRef } = outcome;
  if (status === "UNKNOWN") {
    const title = money ? "The money may or may not have moved" : "It may or may not have been sent";
    const meanwhile = money ? " The amount stays reserved: do not pay it any other way." : "";
    return { title, text: `${outcome.cause ?? ""}${meanwhile}` };
  }
  if (status === "STARTED")
    return { title: "It is being sent", text: "It keeps its key, by which the provider knows a repeat." };
  if (status === "FAILED") {
    const title = outcome.declaredNotSent ? "A person declared it not sent" : "It did not go through";
    const text = money
      ? "The amount has been freed. Money goes out again only with a new approval."
      : "The run’s timeline shows what happened next.";
    return { title, text };
  }
  const record = `The provider has it as ${providerRef}.`;
  const reason = `${record} ${providerReason(outcome.settlementReason)}`;
  if (settlement === "reversed") return { title: "It went through, and then came back", text: reason };
  if (settlement === "pending") return { title: "The provider has it, and has yet to pay it", text: reason };
  return { title: money ? "The money moved" : "It was sent", text: `${record} It will not be sent again.` };
}

export function Verdict({ outcome }: { outcome: OutcomeDetail }) {
  const { tone, icon } = outcome.settlement ? SETTLEMENT[outcome.settlement] : effectLook(outcome);
  const { title, text } = wordsFor(outcome);
  return (
    <Notice tone={tone} icon={icon} title={title}>
      <p>{text}</p>
    </Notice>
  );
}
