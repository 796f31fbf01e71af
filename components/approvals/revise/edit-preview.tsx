import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { preview } from "@/app/(console)/approvals/revise-actions";
import type { RefundEdit } from "@/lib/after-sales/refund/edit";
import type { Money } from "@/lib/core/money";
import type { EditPreview } from "@/lib/services/approvals/revise/preview";
import { UNREACHABLE } from "../../live/read";
import { Amount } from "../../ui/amount";

/** `shown` stays while the next is worked out, so that nothing jumps. Only `current` may be acted on. */
export function useEditPreview(approvalId: string, edit: RefundEdit | undefined) {
  const { data, isError, isPlaceholderData } = useQuery({
    queryKey: ["edit preview", approvalId, edit],
    queryFn: () => preview({ approvalId, edit: edit ?? {} }),
    enabled: edit !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const shown = edit && data?.result;
  return {
    shown,
    current: isPlaceholderData ? undefined : shown,
    refusal: isError ? UNREACHABLE : data?.refusal?.message,
  };
}

/** What an edit comes to, and who must then approve it. */
export function PreviewLine({ preview, was }: { preview: EditPreview; was: Money | null }) {
  if (preview.isUnchanged)
    return <p className="text-muted">Change the amount or the items to see what it comes to.</p>;
  return (
    <>
      <p>
        Comes to <Amount money={preview.money} className="font-semibold" />
        <span className="text-muted">
          {" "}
          in place of <Amount money={was} />
          {preview.kept && (
            <>
              , after <Amount money={preview.kept} /> of fees
            </>
          )}
        </span>
      </p>
      <p className="text-muted text-xs">
        {preview.obstacle ?? "One person must approve this amount, and you may."}
      </p>
    </>
  );
}
