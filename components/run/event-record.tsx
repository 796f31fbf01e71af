import { ShieldAlert, ShieldCheck } from "lucide-react";
import type { RunDetail } from "@/lib/services/runs/detail";
import { Raw } from "../ui/copy";
import { Disclosure } from "../ui/disclosure";
import { Section } from "../ui/section";

export function EventRecord({ run: { id, chain, technical } }: { run: RunDetail }) {
  const intact = chain.brokenAt === null;
  return (
    <Section title="The record">
      <p className="mb-2 flex gap-2">
        {intact ? <ShieldCheck className="mt-0.5 text-good" /> : <ShieldAlert className="mt-0.5 text-bad" />}
        {intact
          ? `The event chain is intact: all ${chain.length} events match their hashes.`
          : `The event chain is broken at event ${chain.brokenAt}.`}
      </p>
      <Disclosure label="Events">
        <Raw label="Events" value={chain.events} />
      </Disclosure>
      <Disclosure label="Ids, hashes and input">
        <Raw label="Run id" value={id} />
        <Raw label="Request id" value={technical.requestId} />
        <Raw label="Trace id" value={technical.traceId} />
        <Raw label="Hash of the last event" value={chain.hash} />
        <Raw label="Input hash" value={technical.inputHash} />
        <Raw label="Input" value={technical.input} />
      </Disclosure>
    </Section>
  );
}
