import { type SubmitEvent, useState } from "react";
import { toast } from "sonner";
import { save } from "@/app/(console)/settings/widget/actions";
import type { WidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import type { FieldError } from "@/lib/services/service-error";
import { Button } from "../../ui/button";
import { Input, Problem, Select, Textarea } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { Section } from "../../ui/section";
import { useHydrated } from "../../ui/use-hydrated";
import { HoursFields } from "./hours-fields";
import { LANGUAGES, OUR_SHADES } from "./preview";

type Props = {
  draft: WidgetSettings;
  saved: WidgetSettings;
  offersTickets: boolean;
  onChange(draft: WidgetSettings): void;
  onSaved(settings: WidgetSettings): void;
};

/** People paste addresses from the browser, which end in a slash. */
function tidy(draft: WidgetSettings): WidgetSettings {
  const origins = draft.allowed_origins.map((line) => line.trim().toLowerCase().replace(/\/$/, ""));
  return { ...draft, allowed_origins: [...new Set(origins.filter(Boolean))] };
}

export function WidgetForm({ draft, saved, offersTickets, onChange, onSaved }: Props) {
  const [faults, setFaults] = useState<FieldError[]>([]);
  const [problem, setProblem] = useState("");
  const change = (part: Partial<WidgetSettings>) => onChange({ ...draft, ...part });
  const faultOf = (name: string) => faults.find(({ field }) => `${field}.`.startsWith(`${name}.`))?.message;
  const isChanged = JSON.stringify(tidy(draft)) !== JSON.stringify(saved);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const settings = tidy(draft);
    const { result, refusal } = await save(settings).catch(() => ({ result: undefined, refusal: null }));
    setFaults(result ?? []);
    if (!result) return setProblem(refusal?.message ?? "The server could not be reached. Try again.");
    if (result.length > 0) return setProblem("Not saved. See the marked fields.");
    setProblem("");
    onSaved(settings);
    toast.success("Widget settings saved");
  }

  return (
    <form noValidate onSubmit={submit}>
      <fieldset disabled={!useHydrated()} className="min-w-0 space-y-8">
        <Section title="Where it appears">
          <div className="space-y-4">
            <Labelled
              id="origins"
              label="Allowed sites"
              problem={faultOf("allowed_origins")}
              help="One on each line, such as https://shop.example. No other site can show the chat."
            >
              {(control) => (
                <Textarea
                  {...control}
                  rows={3}
                  spellCheck={false}
                  value={draft.allowed_origins.join("\n")}
                  onChange={({ target }) => change({ allowed_origins: target.value.split("\n") })}
                />
              )}
            </Labelled>
            <Labelled
              id="page"
              label="Page for links in emails"
              note="Optional"
              problem={faultOf("page_url")}
              help="A page of yours that has the widget. Without one, links open the chat on a page of ours."
            >
              {(control) => (
                <Input
                  {...control}
                  type="url"
                  value={draft.page_url ?? ""}
                  onChange={({ target }) => change({ page_url: target.value || null })}
                />
              )}
            </Labelled>
          </div>
        </Section>
        <Section title="Look">
          <div className="space-y-4">
            <Labelled
              id="colour"
              label="Colour"
              help="It is darkened or lightened where text on it would be hard to read."
            >
              {(control) => (
                <div className="flex items-center gap-3">
                  <input
                    {...control}
                    type="color"
                    className="h-9 w-14 cursor-pointer rounded-md border border-line-strong bg-surface p-1"
                    value={draft.colour ?? OUR_SHADES.light}
                    onChange={({ target }) => change({ colour: target.value })}
                  />
                  <code className="text-muted text-xs">{draft.colour ?? "Default"}</code>
                  {draft.colour && (
                    <Button variant="quiet" size="small" onClick={() => change({ colour: null })}>
                      Use the default
                    </Button>
                  )}
                </div>
              )}
            </Labelled>
            {LANGUAGES.map(({ locale, name }) => (
              <Labelled
                key={locale}
                id={`greeting-${locale}`}
                label={`Greeting in ${name}`}
                note="Optional"
                problem={faultOf(`greeting.${locale}`)}
              >
                {(control) => (
                  <Textarea
                    {...control}
                    rows={2}
                    lang={locale}
                    value={draft.greeting[locale]}
                    onChange={({ target }) =>
                      change({ greeting: { ...draft.greeting, [locale]: target.value } })
                    }
                  />
                )}
              </Labelled>
            ))}
          </div>
        </Section>
        <Section title="Talking to a person">
          <div className="space-y-4">
            <HoursFields spans={draft.hours} faultOf={faultOf} onChange={(hours) => change({ hours })} />
            <Labelled
              id="tickets"
              label="Open a helpdesk ticket instead"
              problem={faultOf("tickets")}
              help={
                offersTickets
                  ? "The ticket has the transcript, and your team answers it by email."
                  : "No connected helpdesk can open tickets, so customers wait in Conversations."
              }
            >
              {(control) => (
                <Select
                  {...control}
                  value={draft.tickets}
                  onChange={({ target }) => change({ tickets: target.value as WidgetSettings["tickets"] })}
                >
                  <option value="never">Never</option>
                  <option value="outside_hours">Outside opening hours</option>
                  <option value="always">Always</option>
                </Select>
              )}
            </Labelled>
            <Labelled
              id="contact"
              label="Email address for guests"
              note="Optional"
              problem={faultOf("contact_email")}
              help="Shown to someone who wants a person and cannot sign in."
            >
              {(control) => (
                <Input
                  {...control}
                  type="email"
                  value={draft.contact_email ?? ""}
                  onChange={({ target }) => change({ contact_email: target.value || null })}
                />
              )}
            </Labelled>
          </div>
        </Section>
        <div className="flex flex-wrap items-center gap-3">
          <Button type="submit" variant="primary">
            Save
          </Button>
          <Problem>{problem}</Problem>
          {isChanged && !problem && <span className="text-muted">You have unsaved changes.</span>}
        </div>
      </fieldset>
    </form>
  );
}
