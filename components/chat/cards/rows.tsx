import type { ReactNode } from "react";

type Props = { rows: { label: ReactNode; value: ReactNode }[]; kind: "facts" | "working" };

/** Facts may be long and wrap. The working's values are amounts, which never do. */
export function Rows({ rows, kind }: Props) {
  if (rows.length === 0) return null;
  return (
    <dl className={kind}>
      {rows.map(({ label, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a card's rows never change, and two can be alike.
        <div key={index} className="pair">
          <dt>{label}</dt>
          <dd className={kind === "working" ? "amount" : undefined}>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
