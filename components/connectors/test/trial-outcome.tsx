import { CircleCheck, CircleQuestionMark, CircleX, Eye } from "lucide-react";
import type { TrialResult } from "@/lib/services/connectors/try-out";
import { Raw } from "../../ui/copy";
import { counted } from "../../ui/counted";
import { Disclosure } from "../../ui/disclosure";
import { formatDuration } from "../../ui/duration";
import { Notice } from "../../ui/notice";

export function TrialOutcome({ result, isOutdated }: { result: TrialResult; isOutdated: boolean }) {
  const { calls, callsMade } = result;
  const numbered = calls.map((call, index) => ({ ...call, number: callsMade > 1 ? ` ${index + 1}` : "" }));
  return (
    <div className="space-y-2">
      <Verdict result={result} />
      {isOutdated && <p className="text-muted text-xs">The draft has changed since.</p>}
      {numbered.map(({ number, request, reply }) => (
        <div key={number} className="space-y-2">
          <Raw label={`Rendered request${number}`} value={request} clipped />
          {reply && (
            <>
              <Raw label={`Raw reply${number}, status ${reply.status}`} value={reply.body} clipped />
              <Disclosure label={`Headers of reply${number || " 1"}`}>
                <Raw label={`Headers${number}`} value={reply.headers} />
              </Disclosure>
            </>
          )}
        </div>
      ))}
      {callsMade > calls.length && (
        <p className="text-muted text-xs">And {counted(callsMade - calls.length, "more call")}.</p>
      )}
      {result.result !== null && <Raw label="Mapped result" value={result.result} clipped />}
    </div>
  );
}

function Verdict({ result: { sent, failure, misfits, tookMs } }: { result: TrialResult }) {
  if (failure?.inDoubt) {
    return (
      <Notice tone="doubt" icon={CircleQuestionMark} title="It may have taken effect">
        <p>{failure.message} Check at the provider, or try its lookup, before you send another.</p>
      </Notice>
    );
  }
  if (failure) {
    return (
      <Notice tone="bad" icon={CircleX} title="It failed">
        <p>{failure.message}</p>
      </Notice>
    );
  }
  if (!sent) return <Notice tone="neutral" icon={Eye} title="Rendered, and not sent" />;
  if (misfits?.length) {
    return (
      <Notice tone="bad" icon={CircleX} title="The result does not fit the shape that runs expect">
        <ul>
          {[...new Set(misfits)].map((misfit) => (
            <li key={misfit}>{misfit}</li>
          ))}
        </ul>
      </Notice>
    );
  }
  const title = `Answered in ${formatDuration(tookMs)}${misfits ? ", in the shape that runs expect" : ""}`;
  return <Notice tone="good" icon={CircleCheck} title={title} />;
}
