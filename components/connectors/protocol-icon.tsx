import type { ProtocolType } from "@/lib/connectors/document/protocol";
import { PROTOCOL } from "./words";

export function ProtocolIcon({ protocol }: { protocol: ProtocolType }) {
  const { icon: Icon } = PROTOCOL[protocol];
  return (
    <span className="grid size-9 shrink-0 place-items-center rounded-lg border bg-canvas text-muted">
      <Icon />
    </span>
  );
}
