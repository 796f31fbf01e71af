import { useQuery } from "@tanstack/react-query";
import { Network } from "lucide-react";
import { useRef } from "react";
import { toast } from "sonner";
import { readStructured } from "@/lib/platform/structured-text";
import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import type { DraftProblem } from "@/lib/services/connectors/draft";
import type { Member } from "@/lib/services/connectors/form-shape";
import type { ConnectorVersion } from "@/lib/services/connectors/history";
import { CodeField, type CodeFieldHandle } from "../../editor/code-field";
import { Overtaken } from "../../editor/overtaken";
import { ProblemList, Verdict } from "../../editor/problem-list";
import { useCheck } from "../../editor/use-check";
import { useDraft } from "../../editor/use-draft";
import { Button } from "../../ui/button";
import { classes } from "../../ui/classes";
import { Problem } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { useView } from "../../ui/use-view";
import { DocumentForm } from "../form/document-form";
import { focusField } from "../form/form-context";
import { PublishDialog } from "../publish-dialog";
import { checkQuery, versionsQuery } from "../queries";
import { TestPane } from "../test/test-pane";
import { Warnings } from "../warnings";
import { withGrant } from "./document-value";
import { holdsSecret } from "./holds-secret";
import { rewrite } from "./rewrite";
import { ViewTabs } from "./view-tabs";

type Props = { connector: ConnectorDetail; published: ConnectorVersion; shapes: Record<string, Member[]> };

/** Edits one text, to be published as the next version. The form and the test pane are views of it. */
export function DraftEditor({ connector, published, shapes }: Props) {
  const { name, version: latest } = connector;
  const { view } = useView().params;
  const code = useRef<CodeFieldHandle>(null);
  const [draft, keep] = useDraft(`connector-draft ${name}`, (text) => !holdsSecret(text));
  const { text, replaces } = draft ?? { text: published.text, replaces: published.version };
  const check = useCheck(text, (settled) => checkQuery(name, settled, latest));
  const { problems, risks = [], grant } = check.data ?? {};
  const isSound = check.isCurrent && problems?.length === 0;
  const history = useQuery({ ...versionsQuery(name), enabled: replaces < latest });

  function edit(changed: string) {
    keep(changed === published.text ? undefined : { text: changed, replaces });
  }

  /** While the code field shows, it holds the text. */
  function replace(changed: string) {
    if (code.current) code.current.replaceText(changed);
    else edit(changed);
  }

  function discard() {
    replace(published.text);
    const restore = () => {
      code.current?.replaceText(text);
      keep(draft);
    };
    toast("Your changes are discarded.", { action: { label: "Undo", onClick: restore } });
  }

  function allow(address: string) {
    const read = readStructured(text);
    if (read.kind === "read") replace(rewrite(text, read.value, withGrant(read.value, address)));
  }

  function goTo({ line, path }: DraftProblem) {
    if (code.current) code.current.goToLine(line);
    else focusField(path ?? []);
  }

  return (
    <div className="space-y-3">
      <div className="z-10 -mt-2 flex flex-wrap items-center gap-x-3 gap-y-2 bg-surface py-2 md:sticky md:top-0">
        <ViewTabs withTest />
        <span role="status" className="flex">
          <Verdict check={check} />
        </span>
        <p className="mr-auto text-muted text-xs">
          {draft &&
            (holdsSecret(text) ? "Not kept while it seems to hold a secret" : "Draft kept in this tab")}
        </p>
        {check.error && <Button onClick={check.retry}>Check again</Button>}
        {draft && (
          <Button variant="quiet" onClick={discard}>
            Discard changes
          </Button>
        )}
        <PublishDialog
          connector={name}
          text={text}
          replaces={replaces}
          trigger="Review and publish"
          triggerProps={{ variant: "primary", disabled: !draft || !isSound || replaces < latest }}
          title="What your change will do"
          onPublished={() => keep(undefined)}
        />
      </div>
      <Problem>{check.error?.message}</Problem>
      {draft && replaces < latest && (
        <Overtaken
          version={latest}
          by={history.data?.versions[0]?.by ?? "another admin"}
          href={`/connectors/${name}?tab=history&id=${latest}`}
          onAccept={() => keep({ text, replaces: latest })}
        />
      )}
      {grant && <GrantOffer address={grant} onAllow={() => allow(grant)} />}
      <div className="grid items-start gap-x-6 gap-y-3 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className={classes("min-w-0", view === "test" && "max-xl:hidden")}>
          {view === "yaml" ? (
            <CodeField
              key={replaces}
              ref={code}
              label="Connector YAML"
              language="yaml"
              text={text}
              onChange={edit}
              problems={problems}
            />
          ) : (
            <DocumentForm shapes={shapes} text={text} onChange={edit} problems={problems} risks={risks} />
          )}
        </div>
        <div className="min-w-0 space-y-3 xl:sticky xl:top-14 xl:max-h-[calc(100dvh-4.5rem)] xl:overflow-y-auto">
          <ProblemList problems={problems ?? []} goTo={goTo} />
          <Warnings title="Risks" warnings={risks.map(({ line, message }) => `Line ${line}: ${message}.`)} />
          <div className={classes(view !== "test" && "max-xl:hidden")}>
            <TestPane connector={connector} text={text} trials={check.data?.trials} isSound={isSound} />
          </div>
        </div>
      </div>
    </div>
  );
}

function GrantOffer({ address, onAllow }: { address: string; onAllow(): void }) {
  return (
    <Notice tone="waiting" icon={Network} title={`${address} is a private address`}>
      <p>It is on this machine or inside your network. Every call to it is refused unless you allow it.</p>
      <Button size="small" className="mt-1 h-auto min-h-8 max-w-full whitespace-normal" onClick={onAllow}>
        Allow this connector to reach {address}
      </Button>
    </Notice>
  );
}
