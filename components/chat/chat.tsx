import { useState } from "react";
import { v4 as randomId } from "uuid";
import { ChatClient } from "./client";
import { Composer, focusComposer } from "./composer";
import { useLabels, useLocale } from "./labels";
import { Placeholder } from "./placeholder";
import type { Answer } from "./requests";
import { shrinkPhoto } from "./shrink-photo";
import { TeamHours } from "./team-hours";
import { Transcript } from "./transcript";
import { useLiveView } from "./use-live-view";
import { useOutbox } from "./use-outbox";
import { Window } from "./window";

type Props = {
  token: string;
  watched: boolean;
  /** The run that a link in a mail was about, if any. */
  linkedRun: string;
  /** The token was not accepted, most likely because it has expired. */
  onRefused(): void;
  onClose?(): void;
  /** Absent where it is the shop that signs the customer out. */
  onSignOut?(): void;
};

/** One customer's chat. Give it another key when the token becomes another customer's. */
export function Chat({ token, watched, linkedRun, onRefused, ...exits }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const [client] = useState(() => new ChatClient(token, locale, onRefused, linkedRun));
  client.token = token;

  const { view, troubled, reconnect, showEarlier } = useLiveView(client, watched);
  const { outbox, send } = useOutbox(client, view?.messages ?? [], () => troubled && reconnect());
  const [problem, setProblem] = useState("");
  const [uploads, setUploads] = useState(0);

  async function attempt(request: Promise<Answer>) {
    setProblem("");
    const answer = await request;
    if (!answer.ok) setProblem(answer.why ?? labels.failed);
  }

  async function sendPhoto(file: File) {
    setUploads((count) => count + 1);
    await attempt(
      shrinkPhoto(file).then(
        (photo) => client.sendPhoto(randomId(), photo),
        () => ({ ok: false, why: labels.notAPhoto }),
      ),
    );
    setUploads((count) => count - 1);
  }

  function sendText(text: string) {
    setProblem("");
    send({ type: "text", text });
  }

  function askForPerson() {
    focusComposer();
    void attempt(client.askForPerson());
  }

  if (!view) {
    return (
      <Window {...exits}>
        <Placeholder state={troubled ? "shop-unreachable" : "loading"} onRetry={reconnect} />
      </Window>
    );
  }
  const { holder } = view;
  return (
    <Window shop={view.shop} reconnecting={troubled} {...exits}>
      <Transcript
        client={client}
        view={view}
        outbox={outbox}
        linkedRun={linkedRun}
        send={send}
        onEarlier={(before) => showEarlier(before).catch(() => setProblem(labels.failed))}
        onRate={(rating) => attempt(client.rate(rating))}
      />
      <div className="bottom-bar">
        <div aria-live="polite">
          {holder === "waiting" && <TeamHours {...view} />}
          {uploads > 0 && <p className="small muted">{labels.sendingPhoto}</p>}
          {problem && <p className="small problem">{problem}</p>}
        </div>
        <Composer onSend={sendText} onPhoto={sendPhoto} />
        <div className="under-composer small">
          {holder === "waiting" || holder === "person" ? (
            <span>{labels.holders[holder]}</span>
          ) : (
            <button type="button" className="link" onClick={askForPerson}>
              {labels.person}
            </button>
          )}
          {view.rules_only && holder !== "person" && <span className="small muted">{labels.rulesOnly}</span>}
        </div>
      </div>
    </Window>
  );
}
