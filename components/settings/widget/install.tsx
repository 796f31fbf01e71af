import { KeyRound, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { makeSecret } from "@/app/(console)/settings/widget/actions";
import type { WidgetView } from "@/lib/services/chat/edit-widget";
import { Code, Raw } from "../../ui/copy";
import { FormDialog } from "../../ui/form-dialog";
import { Notice } from "../../ui/notice";
import { Section } from "../../ui/section";
import { useHydrated } from "../../ui/use-hydrated";

export function Install({ view, hasSites }: { view: WidgetView; hasSites: boolean }) {
  const [secret, setSecret] = useState<string>();
  const hasSecret = view.hasSecret || secret !== undefined;
  const here = useHydrated() ? location.origin : "";
  const origin = view.publicUrl ? new URL(view.publicUrl).origin : here;
  const tokenUrl = hasSecret ? ` data-token-url="/chat-token"` : "";
  const snippet = `<script src="${origin}/widget.js" data-workspace="${view.workspaceId}"${tokenUrl} async></script>`;

  return (
    <>
      <Section title="Add it to your shop">
        <div className="space-y-3">
          {!hasSites && (
            <Notice
              tone="waiting"
              icon={TriangleAlert}
              title="Save an allowed site first, or the chat will not open."
            />
          )}
          <p className="text-muted">Paste this into every page that should have the chat.</p>
          <Raw label="Snippet" value={snippet} />
        </div>
      </Section>
      <Section title="How customers sign in">
        <div className="space-y-3">
          <p className="text-muted">
            <strong className="font-medium text-ink">With a code by email. </strong>
            {view.offersCode
              ? "This is on, and needs nothing from your site."
              : "This is off. It needs a connector that can find a customer by email address, and one that writes to customers."}
          </p>
          <p className="text-muted">
            <strong className="font-medium text-ink">With their account at your shop. </strong>
            Your server answers <code>/chat-token</code> with <code>{`{"token": "…"}`}</code>, or with 401 for
            a guest. The token is an HS256 JWT, signed with the widget secret. Its <code>sub</code> is the
            customer’s id, its <code>aud</code> is the snippet’s workspace, and it has <code>iat</code> and{" "}
            <code>exp</code>. If your site has no such address, leave <code>data-token-url</code> out.
          </p>
          {secret && (
            <Notice tone="neutral" icon={KeyRound} title="Copy the secret now. It will not be shown again.">
              <Code label="the widget secret" text={secret} />
            </Notice>
          )}
          <SecretDialog replace={hasSecret} onMade={setSecret} />
        </div>
      </Section>
    </>
  );
}

function SecretDialog({ replace, onMade }: { replace: boolean; onMade(secret: string): void }) {
  const [open, setOpen] = useState(false);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string>();
  const title = replace ? "Replace the widget secret" : "Make a widget secret";

  async function make() {
    setBusy(true);
    const answer = await makeSecret({ replace }).catch(() => null);
    setBusy(false);
    if (!answer?.result)
      return setProblem(answer?.refusal?.message ?? "The server could not be reached. Try again.");
    setProblem(undefined);
    setOpen(false);
    onMade(answer.result);
  }

  const description = replace
    ? "Customers who are signed in at your shop cannot use the chat until your server has the new secret."
    : "Whoever has it can chat as any customer. Keep it on your server, and never put it into a page.";
  return (
    <FormDialog
      trigger={title}
      title={title}
      description={description}
      submit={replace ? "Replace it" : "Make it"}
      destructive={replace}
      open={open}
      onOpenChange={setOpen}
      onSubmit={make}
      busy={busy}
      problem={problem}
    >
      {null}
    </FormDialog>
  );
}
