import { useCallback, useEffect, useState } from "react";
import type { GuestView } from "@/lib/services/chat/front";
import { useLabels, useLocale } from "../labels";
import { Placeholder } from "../placeholder";
import { ANSWER_WITHIN_MS, type Answer, answerTo, callChat } from "../requests";
import { TeamHours } from "../team-hours";
import { Window } from "../window";
import { CodeSignIn } from "./code-sign-in";

type Props = { workspace: string; onSignedIn(token: string): void; onClose?(): void };

/** All that someone sees before we know who they are. */
export function Guest({ workspace, onSignedIn, onClose }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const [answer, setAnswer] = useState<Answer<GuestView> | null>(null);

  const load = useCallback(() => {
    const request = { signal: AbortSignal.timeout(ANSWER_WITHIN_MS) };
    void answerTo<GuestView>(callChat(`/guest?workspace=${workspace}&locale=${locale}`, request)).then(
      setAnswer,
    );
  }, [workspace, locale]);
  useEffect(load, [load]);

  if (!answer?.ok) {
    return (
      <Window onClose={onClose}>
        <Placeholder state={answer ? "shop-unreachable" : "loading"} onRetry={load} />
      </Window>
    );
  }
  const view = answer.value;
  return (
    <Window shop={view.shop} onClose={onClose}>
      <div className="guest">
        <div className="greeting">
          <h2>{labels.greeting(null)}</h2>
          {view.greeting && <p className="muted">{view.greeting}</p>}
        </div>
        {view.offers_code ? (
          <CodeSignIn workspace={workspace} onSignedIn={onSignedIn} />
        ) : (
          <p>{labels.signedOutDetail}</p>
        )}
        <details>
          <summary className="link small">{labels.person}</summary>
          <p>{labels.personForGuest}</p>
          {view.contact_email && (
            <p>
              {labels.writeTo}{" "}
              <a href={`mailto:${view.contact_email}`} target="_blank" rel="noreferrer">
                {view.contact_email}
              </a>
            </p>
          )}
          <TeamHours {...view} />
        </details>
      </div>
    </Window>
  );
}
