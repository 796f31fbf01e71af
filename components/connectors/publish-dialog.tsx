import { useQuery } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { toast } from "sonner";
import { publish } from "@/app/(console)/connectors/actions";
import type { Publication } from "@/lib/services/connectors/publish-draft";
import { FormDialog } from "../ui/form-dialog";
import { LoadingState } from "../ui/states";
import { DiffView } from "./diff-view";
import { reviewQuery } from "./queries";
import { useDialogAction } from "./use-dialog-action";
import { Warnings } from "./warnings";

type Props = Pick<ComponentProps<typeof FormDialog>, "trigger" | "triggerProps" | "title"> & {
  connector: string;
  text: string;
  /** The version that a draft was begun on. Without it, the one that the diff is against. */
  replaces?: number;
  onPublished(): void;
};

/** Shows what a text would change, and only then publishes it. */
export function PublishDialog({ connector, text, replaces, onPublished, ...content }: Props) {
  const { send, dialog } = useDialogAction(async (publication: Publication) => {
    const { refusal, result } = await publish(publication);
    if (!result) return refusal;
    onPublished();
    toast(
      result.changed
        ? `Version ${result.version} is published.`
        : `Nothing changed. Version ${result.version} already says the same.`,
    );
    return null;
  });
  const query = reviewQuery(connector, dialog.open ? text : "");
  const { data: review, error } = useQuery({ ...query, enabled: dialog.open });

  return (
    <FormDialog
      {...dialog}
      {...content}
      wide
      description="New runs use it within a second. Runs that have started keep the version that they have."
      submit={review ? `Publish as version ${review.replaces + 1}` : "Publish"}
      busy={dialog.busy || !review}
      problem={error?.message ?? dialog.problem}
      onSubmit={() => review && send({ connector, text, replaces: replaces ?? review.replaces })}
    >
      {!review && !error && <LoadingState />}
      {review && (
        <>
          <ul aria-label="What it does" className="wrap-anywhere list-disc space-y-0.5 pl-5 empty:hidden">
            {review.changes.map((change) => (
              <li key={change}>{change}</li>
            ))}
          </ul>
          <Warnings title="Before you publish" warnings={review.warnings} />
          <DiffView diff={review.diff} />
        </>
      )}
    </FormDialog>
  );
}
