import { Route } from "@/lib/after-sales/backtest/changes";
import type { BacktestView } from "@/lib/services/backtest/read";
import { ROUTES, share } from "./words";

export function RoutesTable({ backtest: { totals, choices } }: { backtest: BacktestView }) {
  const cell = (count = 0) => (
    <td className="text-right">
      {count.toLocaleString("en")}{" "}
      <span className="inline-block w-11 text-muted text-xs">
        {share(count, Math.max(totals.requests, 1))}
      </span>
    </td>
  );
  return (
    <table aria-label="Who settles the requests" className="w-full tabular-nums [&_tr]:h-8 [&_tr]:border-b">
      <thead>
        <tr className="text-right text-muted text-xs *:font-medium">
          <th scope="col" className="text-left">
            All requests
          </th>
          <th scope="col">{choices.against === "published" ? "Published policy" : "What happened"}</th>
          <th scope="col">These rules</th>
        </tr>
      </thead>
      <tbody>
        {Route.options.map((route) => (
          <tr key={route}>
            <th scope="row" className="text-left font-normal">
              {ROUTES[route]}
            </th>
            {cell(totals.before[route])}
            {cell(totals.after[route])}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
