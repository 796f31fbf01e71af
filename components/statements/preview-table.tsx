import type { Preview } from "@/lib/services/statements/preview";
import { Amount, Blank } from "../ui/amount";
import { Badge } from "../ui/badge";

/** The first refunds, as they will be stored. */
export function PreviewTable({ preview: { rows, timeZone } }: { preview: Preview }) {
  if (rows.length === 0) return null;
  return (
    <table
      aria-label="As read"
      className="w-full text-left text-xs tabular-nums [&_:is(td,th)]:px-1.5 [&_:is(td,th)]:py-1.5"
    >
      <thead>
        <tr className="text-muted *:font-medium">
          <th scope="col">Line</th>
          <th scope="col">Reference</th>
          <th scope="col">Order</th>
          <th scope="col" className="text-right">
            Amount
          </th>
          <th scope="col" className="wrap-anywhere text-right">
            Date ({timeZone})
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.lineNumber} className="border-t">
            <td className="text-muted">{row.lineNumber}</td>
            <td className="wrap-anywhere">
              {row.ref ?? row.key ?? <Blank />} {row.part === "failed" && <Badge>Failed</Badge>}
            </td>
            <td className="wrap-anywhere">{row.orderId ?? <Blank />}</td>
            <td className="text-right">
              <Amount money={row} />
            </td>
            <td className="text-right">{row.when}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
