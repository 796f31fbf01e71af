import { TriangleAlert } from "lucide-react";
import type { Checklist } from "@/lib/services/set-up/checklist";
import { CopyButton } from "../ui/copy";
import { Notice } from "../ui/notice";
import { Ago } from "../ui/time";
import { useHydrated } from "../ui/use-hydrated";
import { FindingLine } from "./step";

export function Webhooks({ step }: { step: Checklist["steps"]["webhooks"] }) {
  const inBrowser = useHydrated() ? window.location.origin : "";
  const origin = step.origin ?? inBrowser;
  return (
    <>
      {step.findings.map(({ path, lastAt, ...finding }) => (
        <FindingLine key={path ?? finding.text} finding={finding}>
          {path && (
            <div className="flex items-center gap-2 rounded-md border bg-canvas py-1 pr-1 pl-2.5">
              <code className="wrap-anywhere min-w-0 flex-1 text-xs">{origin + path}</code>
              <CopyButton label="webhook address" text={origin + path} />
            </div>
          )}
          {lastAt && (
            <p className="text-muted text-xs">
              Latest event: <Ago at={lastAt} />
            </p>
          )}
        </FindingLine>
      ))}
      {step.warning && (
        <Notice tone="waiting" icon={TriangleAlert} title="Providers may not reach this address">
          <p>{step.warning}</p>
        </Notice>
      )}
    </>
  );
}
