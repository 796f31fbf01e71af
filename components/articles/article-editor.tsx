import { ArrowLeft } from "lucide-react";
import { type SubmitEvent, useRef, useState } from "react";
import { publishArticle, withdrawArticle } from "@/app/(console)/articles/actions";
import type { Article } from "@/lib/agent/articles/articles";
import type { Edit, Seen } from "@/lib/services/articles/edit";
import { Markdown } from "../chat/markdown";
import { useAction } from "../live/use-action";
import { Button } from "../ui/button";
import { classes } from "../ui/classes";
import { Input, Problem, Textarea } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Labelled } from "../ui/labelled";
import { ViewLink } from "../ui/link";
import { useHydrated } from "../ui/use-hydrated";

/** It names the version on which the typing began, so that a colleague's later one is not overwritten. */
export type Draft = Edit;

const PROSE = classes(
  "wrap-anywhere [&_.markdown]:space-y-3 [&_a]:text-accent [&_a]:underline [&_pre]:whitespace-pre-wrap",
  "[&_ol]:list-decimal [&_ol]:pl-5 [&_ul]:list-disc [&_ul]:pl-5 [&_td]:pr-3 [&_th]:pr-3 [&_th]:text-left",
  "[&_blockquote]:border-l-2 [&_blockquote]:pl-3",
);

type Props = {
  article: Article | undefined;
  draft: Draft | undefined;
  backHref: string;
  onDraft(draft: Draft | undefined): void;
  onMove(id: string | undefined): void;
};

export function ArticleEditor({ article, draft, backHref, onDraft, onMove }: Props) {
  const seen = article && { id: article.id, version: article.version };
  const shown = draft ?? { title: article?.title ?? "", body: article?.body ?? "", replaces: seen };
  const isReady = useHydrated();
  const savedId = useRef<string>(undefined);
  const { send, busy, problem } = useAction(async (edit: Edit) => {
    const { refusal, result } = await publishArticle(edit);
    savedId.current = result?.id;
    return refusal;
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (busy || !draft) return;
    // By then the list has been reread, and holds what was saved.
    send(draft, (refusal) => {
      if (refusal) return;
      onDraft(undefined);
      onMove(savedId.current);
    });
  }

  return (
    <form onSubmit={submit} className="mx-auto max-w-5xl space-y-4 px-4 py-5 md:px-8">
      <Button asChild variant="quiet" size="small" className="-ml-2.5 lg:hidden">
        <ViewLink href={backHref}>
          <ArrowLeft />
          Back to the list
        </ViewLink>
      </Button>
      <Labelled id="title" label="Title">
        {(control) => (
          <Input
            {...control}
            required
            maxLength={120}
            readOnly={busy || !isReady}
            value={shown.title}
            onChange={({ target }) => onDraft({ ...shown, title: target.value })}
          />
        )}
      </Labelled>
      <div className="grid gap-4 xl:grid-cols-2">
        <Labelled id="body" label="Text" note="Markdown" help="Any visitor may be shown this.">
          {(control) => (
            <Textarea
              {...control}
              required
              rows={16}
              maxLength={8000}
              readOnly={busy || !isReady}
              value={shown.body}
              onChange={({ target }) => onDraft({ ...shown, body: target.value })}
            />
          )}
        </Labelled>
        <section aria-label="Preview" className="min-w-0">
          <h2 className="mb-1 flex min-h-6 items-center font-medium">Preview</h2>
          <div className={classes("min-h-24 rounded-md border bg-canvas px-4 py-3", PROSE)}>
            <Markdown text={shown.body} />
          </div>
        </section>
      </div>
      <Problem>{problem}</Problem>
      <div className="flex flex-wrap items-center gap-2 border-t pt-4">
        <Button type="submit" variant="primary" aria-disabled={busy || !draft || undefined}>
          Publish
        </Button>
        {draft && (
          <Button variant="quiet" onClick={() => onDraft(undefined)}>
            Discard changes
          </Button>
        )}
        <p role="status" className="mr-auto pl-1 text-muted">
          {article && !draft && `Version ${article.version} is published.`}
        </p>
        {seen && <RemoveArticle article={seen} />}
      </div>
    </form>
  );
}

function RemoveArticle({ article }: { article: Seen }) {
  const [open, setOpen] = useState(false);
  const { send, busy, problem } = useAction(withdrawArticle);
  return (
    <FormDialog
      trigger="Remove"
      title="Remove this article?"
      description="The chat stops answering from it at once."
      submit="Remove the article"
      destructive
      open={open}
      onOpenChange={setOpen}
      onSubmit={() => send(article)}
      busy={busy}
      problem={problem}
    >
      {null}
    </FormDialog>
  );
}
