import type { ConnectorDetail } from "@/lib/services/connectors/detail";
import { Disclosure } from "../../ui/disclosure";
import { Fact, Section } from "../../ui/section";
import { Ago } from "../../ui/time";
import { Steps } from "../set-up/steps";
import { WebhookAddress } from "../webhook-address";
import { inWords, provenance } from "../words";
import { Attention } from "./attention";
import { Figures, RecentCalls } from "./traffic";
import { UsedBy } from "./used-by";

export function Overview({ connector, mayEdit }: { connector: ConnectorDetail; mayEdit: boolean }) {
  const { webhook, template, health } = connector;
  return (
    <div className="grid gap-x-12 gap-y-8 xl:grid-cols-[minmax(0,1fr)_19rem]">
      <div className="min-w-0 space-y-6">
        <Attention connector={connector} mayEdit={mayEdit} />
        <Figures connector={connector} />
        <RecentCalls calls={health.calls} />
      </div>
      <div className="min-w-0 space-y-8">
        <UsedBy connector={connector} />
        {webhook && (
          <Section title="Webhooks">
            <dl className="space-y-4">
              <Fact label="Address">
                <WebhookAddress address={webhook.address} />
              </Fact>
              <Fact label="Last received">
                {webhook.last ? <Ago at={webhook.last.at} /> : "None yet"}
                {webhook.last && ` · ${inWords(webhook.last.means ?? "nothing to act on")}`}
              </Fact>
            </dl>
          </Section>
        )}
        {template && (
          <Section title="Its template">
            <p className="mb-1.5 text-muted">{provenance(template.testedAgainst)}</p>
            <Disclosure label="What to do at the provider">
              <Steps steps={template.steps} />
            </Disclosure>
          </Section>
        )}
      </div>
    </div>
  );
}
