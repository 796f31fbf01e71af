import { TriangleAlert } from "lucide-react";
import type { ModelView } from "@/lib/services/models/view";
import { Notice } from "../../ui/notice";
import { Fact, Section } from "../../ui/section";

const count = new Intl.NumberFormat("en");
const dollars = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 4 });

function Figure({ value, note }: { value: string; note?: string }) {
  return (
    <>
      <span className="block font-semibold text-lg tabular-nums">{value}</span>
      <span className="text-muted text-xs">{note}</span>
    </>
  );
}

export function Usage({ view: { today, caps, server, fallback, availability } }: { view: ModelView }) {
  const { calls, unpricedCalls, inputTokens, outputTokens, usd } = today;
  const hasCost = unpricedCalls < calls || Boolean(server?.prices);
  const leftOut = unpricedCalls > 0 ? `, without ${count.format(unpricedCalls)} unpriced` : "";
  const troubles = Object.entries({ model: server?.trouble, fallback: fallback?.trouble });
  return (
    <Section title="Today" aside="Since midnight, UTC">
      <div className="space-y-3">
        <dl className="grid grid-cols-2 gap-4 rounded-lg border p-4 sm:grid-cols-3">
          <Fact label="Calls">
            <Figure value={count.format(calls)} />
          </Fact>
          <Fact label="Tokens">
            <Figure
              value={count.format(inputTokens + outputTokens)}
              note={`of ${count.format(caps.day_tokens)}`}
            />
          </Fact>
          <Fact label="Cost">
            {hasCost ? (
              <Figure
                value={`USD ${dollars.format(usd)}`}
                note={`of USD ${dollars.format(caps.day_usd)}${leftOut}`}
              />
            ) : (
              <Figure value="—" note="No price is set" />
            )}
          </Fact>
        </dl>
        {availability === "cap_reached" && (
          <Notice tone="waiting" icon={TriangleAlert} title="Today's cap has been reached">
            <p>Guided mode answers until midnight, UTC, or until you raise the cap.</p>
          </Notice>
        )}
        {troubles.map(
          ([which, trouble]) =>
            trouble && (
              <Notice
                key={which}
                tone="waiting"
                icon={TriangleAlert}
                title={`The last call to the ${which} failed`}
              >
                <p>{trouble}</p>
              </Notice>
            ),
        )}
      </div>
    </Section>
  );
}
