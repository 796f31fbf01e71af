import type { ReactNode } from "react";
import { Icon } from "./icon";
import { useLabels } from "./labels";

type Props = {
  shop?: string;
  reconnecting?: boolean;
  onClose?(): void;
  onSignOut?(): void;
  children: ReactNode;
};

export function Window({ shop, reconnecting, onClose, onSignOut, children }: Props) {
  const labels = useLabels();
  return (
    <section className="window" aria-labelledby="title">
      <div className="title-bar">
        <span className="emblem">
          <Icon name="chat" />
        </span>
        <div className="grow">
          <h1 id="title">{labels.support}</h1>
          <p className="small muted" role="status">
            {reconnecting ? labels.reconnecting : shop}
          </p>
        </div>
        {onSignOut && (
          <button type="button" className="quiet small" onClick={onSignOut}>
            {labels.signOut}
          </button>
        )}
        {onClose && (
          <button type="button" className="icon-button" aria-label={labels.close} onClick={onClose}>
            <Icon name="close" />
          </button>
        )}
      </div>
      {children}
    </section>
  );
}
