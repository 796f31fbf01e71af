import { CircleAlert, MessageCircleQuestion } from "lucide-react";
import type { ApprovalCard } from "@/lib/services/approvals/card";
import type { QuestionView } from "@/lib/services/approvals/revise/questions";
import { CustomerPhoto } from "../../conversations/customer-photo";
import { Badge } from "../../ui/badge";
import { CustomerWords } from "../../ui/customer-words";
import { TextLink } from "../../ui/link";
import { Section } from "../../ui/section";
import { Ago } from "../../ui/time";

const DELIVERIES: Record<QuestionView["delivery"], string> = {
  sending: "Being sent",
  ticket: "On their ticket",
  chat: "In their chat",
  chat_and_message: "In their chat, and by the shop’s message",
  not_delivered: "Not delivered",
};

export function Questions({ card }: { card: ApprovalCard }) {
  const { questions } = card.revision;
  if (questions.length === 0) return null;
  return (
    <Section level="h3" title="Questions to the customer">
      <ol className="space-y-5" aria-live="polite">
        {questions.map((question) => (
          <li key={question.id} className="space-y-2">
            <div>
              <p dir="auto" className="wrap-anywhere whitespace-pre-wrap">
                {question.text}
              </p>
              <p className="mt-0.5 text-muted text-xs">
                {question.by}, <Ago at={question.askedAt} /> · {DELIVERIES[question.delivery]}
              </p>
            </div>
            {question.answeredAt ? (
              <Answer question={question} at={question.answeredAt} />
            ) : (
              <Unanswered question={question} isPending={card.status === "PENDING"} />
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}

function Answer({ question: { answer, alsoSaid, photos }, at }: { question: QuestionView; at: string }) {
  const text = [answer?.text, ...alsoSaid].filter(Boolean).join("\n");
  return (
    <div className="space-y-2">
      {text && <CustomerWords words={{ text }} />}
      {photos.length > 0 && (
        <div className="flex flex-wrap gap-3">
          {photos.map(({ conversation, sequence }) => (
            <CustomerPhoto key={sequence} conversation={conversation} sequence={sequence} />
          ))}
        </div>
      )}
      <p className="text-muted text-xs">
        Answered <Ago at={at} />
        {answer?.doubted && " · The helpdesk cannot vouch for the sender, or the text is cut short"}
      </p>
    </div>
  );
}

function Unanswered({ question, isPending }: { question: QuestionView; isPending: boolean }) {
  if (!isPending) return <p className="text-muted">No answer came while this request was open.</p>;
  if (question.delivery !== "not_delivered") {
    return (
      <Badge tone="waiting" icon={MessageCircleQuestion}>
        Waiting for an answer
      </Badge>
    );
  }
  return (
    <p className="flex items-center gap-1.5 text-bad">
      <CircleAlert />
      It has not reached the customer.
      {question.runId && <TextLink href={`/runs/${question.runId}`}>See why</TextLink>}
    </p>
  );
}
