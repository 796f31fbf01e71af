import { useState } from "react";
import { checkPermissions, type Rule } from "@/lib/core/permissions-document";
import type { PermissionsView } from "@/lib/services/permissions/view";
import { toolName } from "../run/effect-words";
import { Input, Label } from "../ui/field";
import { FormDialog } from "../ui/form-dialog";
import { Clause, flagged, ProblemAt, Ticks } from "./form/clause";
import { CustomersClause, HoursClause, LimitClause } from "./form/conditions";
import { draftOf, type Editing, ruleOf } from "./form/draft";
import { usePublishing } from "./use-publishing";
import { describeRule, GROUPS, whoName } from "./words";

type Props = { view: PermissionsView; rule?: Rule; onToggle?(open: boolean): void };

const COLUMNS = "grid grid-cols-2 gap-x-4 sm:grid-cols-3";

/** Edits a rule, or adds one. Its problems show from the first try at publishing, and go as they are mended. */
export function RuleDialog({ view, rule, onToggle }: Props) {
  const [draft, setDraft] = useState(() => draftOf(rule));
  const [hasTried, setHasTried] = useState(false);
  const { dialog, news, rules, publish } = usePublishing(view, (open) => {
    setDraft(draftOf(rule));
    setHasTried(false);
    onToggle?.(open);
  });

  const written = ruleOf(draft);
  const others = rules.filter(({ name }) => name !== rule?.name);
  // Last, so that a name that is taken is this rule's problem.
  const problems = dialog.open ? checkPermissions({ rules: [...others, written] }, view.actions) : [];
  const own = problems.filter(({ path }) => path[1] === others.length);
  const editing: Editing = {
    draft,
    change: (fields) => setDraft({ ...draft, ...fields }),
    problemAt: (field) =>
      hasTried
        ? own.find(({ path }) => `${path.slice(2).join(".")}.`.startsWith(`${field}.`))?.message
        : undefined,
  };

  function submit() {
    setHasTried(true);
    if (own.length > 0) return;
    const place = rules.findIndex(({ name }) => name === rule?.name);
    publish(place === -1 ? [...rules, written] : rules.with(place, written));
  }

  const everyone = new Set([...Object.keys(GROUPS), ...Object.keys(view.named), ...(rule?.who ?? [])]);
  const actions = new Set([...Object.keys(view.actions), ...(rule?.actions ?? [])]);
  return (
    <FormDialog
      {...dialog}
      problem={
        hasTried && own.length > 0 ? "Nothing was published. Mend what is marked above." : dialog.problem
      }
      trigger={rule ? "Edit" : "Add a rule"}
      triggerProps={
        rule ? { size: "small", "aria-label": `Edit ${rule.name}` } : { size: "small", variant: "primary" }
      }
      title={rule ? "Edit the rule" : "Add a rule"}
      description="It applies within a second, to runs that are under way too."
      submit="Publish"
      wide
      onSubmit={submit}
    >
      <div>
        <Label htmlFor="rule-name">Name</Label>
        <Input
          id="rule-name"
          autoComplete="off"
          placeholder="A refusal will quote it"
          value={draft.name}
          onChange={({ target }) => editing.change({ name: target.value })}
          className="mb-1"
          {...flagged(editing, "name")}
        />
        <ProblemAt editing={editing} path="name" />
      </div>
      <Clause words="Let">
        <Ticks
          editing={editing}
          path="who"
          options={[...everyone].map((who) => [who, whoName(who, view.named)] as const)}
          chosen={draft.who}
          onChange={(who) => editing.change({ who })}
          className={COLUMNS}
        />
      </Clause>
      <Clause words="Use">
        <Ticks
          editing={editing}
          path="actions"
          options={[...actions].map((action) => [action, toolName(action)] as const)}
          chosen={draft.actions}
          onChange={(chosen) => editing.change({ actions: chosen })}
          className={COLUMNS}
        />
      </Clause>
      <HoursClause editing={editing} />
      <CustomersClause editing={editing} />
      <LimitClause editing={editing} />
      {own.length === 0 && (
        <p className="wrap-anywhere rounded-lg bg-hover px-3.5 py-3">{describeRule(written, view.named)}</p>
      )}
      {news}
    </FormDialog>
  );
}
