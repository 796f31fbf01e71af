"use client";

import type { SetUp } from "@/lib/services/connectors/gallery";
import { Breadcrumb } from "../../ui/breadcrumb";
import { Section } from "../../ui/section";
import { provenance } from "../words";
import { SetUpForm } from "./set-up-form";
import { Steps } from "./steps";

const TRAIL = [
  { label: "Connectors", href: "/connectors" },
  { label: "Add", href: "/connectors/new" },
];

export function SetUpScreen({ setUp }: { setUp: SetUp }) {
  const { title, summary, steps, scopes, testedAgainst } = setUp;
  return (
    <>
      <Breadcrumb trail={TRAIL} here={title} />
      <div className="mx-auto max-w-5xl px-4 py-6 md:px-8 md:py-7">
        <h1 className="font-semibold text-[22px]/8 tracking-tight">Set up {title}</h1>
        <p className="mt-0.5 text-muted">{summary}</p>
        <div className="mt-6 grid items-start gap-x-12 gap-y-6 lg:grid-cols-[minmax(0,1fr)_21rem]">
          {testedAgainst && (
            <div className="min-w-0 space-y-5 rounded-lg border bg-canvas p-4 lg:order-last">
              <Section title="At the provider">
                <Steps steps={steps} />
              </Section>
              {scopes.length > 0 && (
                <Section title="The credential needs">
                  <code className="wrap-anywhere text-xs">{scopes.join(", ")}</code>
                </Section>
              )}
              <p className="border-t pt-3 text-muted text-xs">{provenance(testedAgainst)}</p>
            </div>
          )}
          <SetUpForm setUp={setUp} />
        </div>
      </div>
    </>
  );
}
