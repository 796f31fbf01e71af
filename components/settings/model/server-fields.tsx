import { CircleCheck, TriangleAlert } from "lucide-react";
import { type MouseEvent, useState } from "react";
import { testModel } from "@/app/(console)/settings/actions";
import {
  needsKey,
  PROVIDER_NAMES,
  PROVIDERS,
  type Provider,
  SMALLEST_WINDOW,
} from "@/lib/agent/models/providers";
import type { Slot } from "@/lib/services/models/draft";
import type { TrialOutcome } from "@/lib/services/models/try-out";
import type { ServerView } from "@/lib/services/models/view";
import { SecretInput } from "../../connectors/secrets/secret-input";
import { useAnswer } from "../../live/use-answer";
import { Button } from "../../ui/button";
import { Problem, Select, Tick } from "../../ui/field";
import { Labelled } from "../../ui/labelled";
import { Notice } from "../../ui/notice";
import { problemWith, serverIn } from "./read-form";
import { Setting } from "./setting";

const HINTS: Partial<Record<Provider, string>> = {
  ollama: "Ollama sets the context size on the model. Enter the same figure below.",
  vllm: "Start vLLM with --enable-auto-tool-choice and --tool-call-parser.",
  qwen: "This is the international address. An account in another region has its own.",
};

type Props = {
  slot: Slot;
  saved: ServerView | null;
  provider: Provider | "";
  onProvider(provider: Provider | ""): void;
  refusal: string | undefined;
};

export function ServerFields({ slot, saved, provider, onProvider, refusal }: Props) {
  const name = `${slot}.provider`;
  return (
    <div className="space-y-4">
      <Labelled id={name} label="Provider" help={provider && HINTS[provider]}>
        {(control) => (
          <Select
            {...control}
            name={name}
            value={provider}
            onChange={({ target }) => onProvider(target.value as Provider)}
          >
            <option value="">{slot === "server" ? "None: guided mode and built-in rules" : "None"}</option>
            {PROVIDER_NAMES.map((each) => (
              <option key={each} value={each}>
                {PROVIDERS[each].label}
              </option>
            ))}
          </Select>
        )}
      </Labelled>
      {provider && (
        <Details
          key={provider}
          slot={slot}
          provider={provider}
          saved={saved?.provider === provider ? saved : null}
          refusal={refusal}
        />
      )}
    </div>
  );
}

function Details({
  slot,
  provider,
  saved,
  refusal: saveRefusal,
}: Omit<Props, "onProvider"> & { provider: Provider }) {
  const start = saved ?? { ...PROVIDERS[provider], model: "", timeout_seconds: 45, prices: undefined };
  const [address, setAddress] = useState(start.base_url);
  const [outcome, setOutcome] = useState<TrialOutcome>();
  const [isPriced, setPriced] = useState({ input: Boolean(start.prices), output: Boolean(start.prices) });
  const test = useAnswer(testModel, setOutcome);
  const refusal = test.problem ?? saveRefusal;
  const field = (name: string) => ({ name: `${slot}.${name}`, refusal });
  const keepsKey = saved?.hasKey && `${address}/`.startsWith(`${new URL(saved.base_url).origin}/`);

  function forgetTest() {
    setOutcome(undefined);
    test.reset();
  }

  function runTest({ currentTarget: { form } }: MouseEvent<HTMLButtonElement>) {
    const draft = form && serverIn(new FormData(form), slot);
    if (!draft || test.busy) return;
    setOutcome(undefined);
    test.send({ slot, draft });
  }

  return (
    <div className="grid grid-cols-2 gap-4 sm:grid-cols-4" onChange={forgetTest}>
      <Setting
        {...field("base_url")}
        label="Address"
        type="url"
        className="col-span-2"
        value={address}
        onChange={({ target }) => setAddress(target.value)}
      />
      <Setting {...field("model")} label="Model name" className="col-span-2" defaultValue={start.model} />
      <Labelled
        id={`${slot}.key`}
        label="API key"
        className="col-span-full"
        problem={problemWith(`${slot}.key`, refusal)}
        action={keepsKey && !needsKey(provider) && <Tick name={`${slot}.drop_key`}>Use no key</Tick>}
        help={
          saved?.hasKey && !keepsKey
            ? "The stored key is for another host, and will not be sent to this one."
            : "Kept in the vault, and sent only to this host."
        }
      >
        {(control) => (
          <SecretInput
            {...control}
            name={`${slot}.key`}
            placeholder={keepsKey ? "Stored. Type to replace it" : undefined}
          />
        )}
      </Labelled>
      <Setting
        {...field("context_window")}
        label="Context window"
        help={`In tokens, at least ${SMALLEST_WINDOW.toLocaleString("en")}`}
        type="number"
        min={SMALLEST_WINDOW}
        defaultValue={start.context_window}
      />
      <Setting
        {...field("timeout_seconds")}
        label="Timeout"
        help="Seconds for one call"
        type="number"
        min={1}
        max={55}
        defaultValue={start.timeout_seconds}
      />
      {(["input", "output"] as const).map((side) => (
        <Setting
          key={side}
          {...field(`prices.${side}`)}
          label={side === "input" ? "Input price" : "Output price"}
          help="USD per million tokens"
          placeholder="Optional"
          type="number"
          min={0}
          step="any"
          required={isPriced.input || isPriced.output}
          defaultValue={start.prices?.[side]}
          onChange={({ target }) => setPriced({ ...isPriced, [side]: target.value !== "" })}
        />
      ))}
      <div className="col-span-full space-y-3">
        <Button onClick={runTest} aria-disabled={test.busy || undefined}>
          {test.busy ? "Testing…" : slot === "server" ? "Test the model" : "Test the fallback"}
        </Button>
        <Problem>
          {test.problem?.startsWith(`${slot}.`) ? "Mend the marked fields first." : test.problem}
        </Problem>
        <div role="status">
          {outcome && (
            <Notice
              tone={outcome.works ? "good" : "bad"}
              icon={outcome.works ? CircleCheck : TriangleAlert}
              title={outcome.message}
            />
          )}
        </div>
      </div>
    </div>
  );
}
