"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useState } from "react";
import { saveModelChoice } from "@/app/(console)/settings/actions";
import type { Provider } from "@/lib/agent/models/providers";
import type { Slot } from "@/lib/services/models/draft";
import type { ModelView } from "@/lib/services/models/view";
import { useAction } from "../../live/use-action";
import { Button } from "../../ui/button";
import { Problem } from "../../ui/field";
import { Section } from "../../ui/section";
import { Unloaded } from "../../ui/states";
import { useHydrated } from "../../ui/use-hydrated";
import { SettingsHeader } from "../settings-header";
import { modelQuery } from "./queries";
import { choiceIn } from "./read-form";
import { ServerFields } from "./server-fields";
import { Setting } from "./setting";
import { Usage } from "./usage";

const CAPS = [
  { name: "conversation_tokens", label: "Tokens per conversation", help: "In any 24 hours", step: 1 },
  { name: "conversation_usd", label: "USD per conversation", help: "Where prices are set", step: "any" },
  { name: "day_tokens", label: "Tokens per day", help: "For the whole shop", step: 1 },
  { name: "day_usd", label: "USD per day", help: "Where prices are set", step: "any" },
] as const;

export function ModelScreen() {
  const query = useQuery(modelQuery());
  return (
    <>
      <SettingsHeader path="/settings" />
      {query.data ? (
        <div className="mx-auto w-full max-w-3xl space-y-8 px-4 pt-6 md:px-8">
          <Usage view={query.data} />
          <ModelForm view={query.data} />
        </div>
      ) : (
        <Unloaded query={query} />
      )}
    </>
  );
}

function ModelForm({ view }: { view: ModelView }) {
  const router = useRouter();
  const isReady = useHydrated();
  const [providers, setProviders] = useState<Record<Slot, Provider | "">>({
    server: view.server?.provider ?? "",
    fallback: view.fallback?.provider ?? "",
  });
  const [isSaved, setSaved] = useState(false);
  const { send, busy, problem } = useAction(saveModelChoice);

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    if (busy) return;
    send(choiceIn(new FormData(form)), (refusal) => {
      if (refusal) return;
      for (const key of form.querySelectorAll<HTMLInputElement>("[type=password]")) key.value = "";
      setSaved(true);
      // The sidebar names the model.
      router.refresh();
    });
  }

  const fieldsOf = (slot: Slot) => (
    <ServerFields
      slot={slot}
      saved={view[slot]}
      provider={providers[slot]}
      onProvider={(provider) => setProviders({ ...providers, [slot]: provider })}
      refusal={problem}
    />
  );

  return (
    <form onSubmit={submit} onChange={() => setSaved(false)}>
      <fieldset disabled={!isReady} className="min-w-0 space-y-8">
        <Section title="Model" aside="It reads and proposes. It never sets an amount or approves">
          {fieldsOf("server")}
        </Section>
        {providers.server && (
          <Section title="Fallback" aside="Asked when the model fails">
            {fieldsOf("fallback")}
          </Section>
        )}
        <Section title="Caps" aside="Past a cap, guided mode answers">
          <div className="grid gap-4 sm:grid-cols-2">
            {CAPS.map(({ name, ...field }) => (
              <Setting
                key={name}
                name={`caps.${name}`}
                {...field}
                type="number"
                min={0}
                defaultValue={view.caps[name]}
                refusal={problem}
              />
            ))}
          </div>
        </Section>
        <div className="flex items-center gap-3 border-t py-4">
          <Button type="submit" variant="primary" aria-disabled={busy || undefined}>
            Save
          </Button>
          <p role="status" className="text-good">
            {isSaved && "Saved."}
          </p>
          <Problem>
            {problem?.match(/^(server|fallback|caps)\./)
              ? "Nothing was saved. Mend the marked fields."
              : problem}
          </Problem>
        </div>
      </fieldset>
    </form>
  );
}
