import { TriangleAlert } from "lucide-react";
import { Notice } from "../ui/notice";

export function Warnings({ title, warnings }: { title: string; warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="waiting" icon={TriangleAlert} title={title}>
      <ul className="space-y-1">
        {[...new Set(warnings)].map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  );
}
