import type { Change } from "@/lib/services/approvals/revise/changes";

export function ChangeTable({ changes }: { changes: Change[] }) {
  if (changes.length === 0) return null;
  return (
    <table className="w-full table-fixed text-left tabular-nums [&_tr>*]:py-1 [&_tr>*]:pr-3 [&_tr>*]:align-top">
      <caption className="sr-only">What has changed</caption>
      <thead className="text-muted text-xs [&_th]:font-normal">
        <tr>
          <th scope="col">
            <span className="sr-only">What</span>
          </th>
          <th scope="col">Was</th>
          <th scope="col">Now</th>
        </tr>
      </thead>
      <tbody>
        {changes.map(({ id, label, before, after }) => (
          <tr key={id} className="border-ink/10 border-t">
            <th scope="row" className="font-normal">
              {label}
            </th>
            <td className="text-muted">
              <del>{before}</del>
            </td>
            <td className="font-medium">
              <ins className="no-underline">{after}</ins>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
