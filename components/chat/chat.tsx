import { useState } from "react";
import { ChatClient } from "./client";
import { Composer } from "./composer";
import { useLabels, useLocale } from "./labels";
import { Placeholder } from "./placeholder";
import { Transcript } from "./transcript";
import { useLiveView } from "./use-live-view";
import { useOutbox } from "./use-outbox";
import { Window } from "./window";

type Props = {
  token: string;
  watched: boolean;
  /** The token was not accepted, most likely because it has expired. */
  onRefused(): void;
  onClose(): void;
};

/** One customer's chat. Give it another key when the token becomes another customer's. */
export function Chat({ token, watched, onRefused, onClose }: Props) {
  const labels = useLabels();
  const locale = useLocale();
  const [client] = useState(() => new ChatClient(token, locale, onRefused));
  client.token = token;

  const { view, troubled, reconnect } = useLiveView(client, watched);
  const { outbox, send } = useOutbox(client, view?.messages ?? [], () => troubled && reconnect());

  if (!view) {
    return (
      <Window onClose={onClose}>
        <Placeholder state={troubled ? "shop-unreachable" : "loading"} onRetry={reconnect} />
      </Window>
    );
  }
  return (
    <Window shop={view.shop} reconnecting={troubled} onClose={onClose}>
      <Transcript view={view} outbox={outbox} send={send} />
      <div className="bottom-bar">
        <Composer onSend={(text) => send({ type: "text", text })} />
        {view.rules_only && <p className="small muted">{labels.rulesOnly}</p>}
      </div>
    </Window>
  );
}
