"use client";

import { useQuery } from "@tanstack/react-query";
import { Link2, Unlink } from "lucide-react";
import { unlink } from "@/app/(console)/account/actions";
import type { AccountView } from "@/lib/services/alerts/accounts";
import { useAction } from "../live/use-action";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Link } from "../ui/link";
import { ScreenHeader } from "../ui/screen-header";
import { Section } from "../ui/section";
import { EmptyState, Unloaded } from "../ui/states";
import { Ago } from "../ui/time";
import { LinkSteps } from "./link-steps";
import { accountQuery } from "./queries";

export function AccountScreen() {
  const query = useQuery(accountQuery);
  return (
    <>
      <ScreenHeader title="Linked accounts" />
      {query.data ? <Accounts view={query.data} /> : <Unloaded query={query} />}
    </>
  );
}

function Accounts({ view }: { view: AccountView }) {
  const { provider, links, mayDecide } = view;
  const toLink = mayDecide && !links.some(({ connector }) => connector === provider?.connector) && provider;
  if (!toLink && links.length === 0) return <NothingToLink view={view} />;
  return (
    <div className="max-w-2xl space-y-10 px-4 py-6 md:px-5">
      {links.map((link) => (
        <Linked
          key={link.connector}
          link={link}
          inUse={mayDecide && link.connector === provider?.connector}
        />
      ))}
      {toLink && <LinkSteps title={toLink.title} view={view} />}
    </div>
  );
}

function NothingToLink({ view: { mayDecide, mayConnect } }: { view: AccountView }) {
  const action = mayConnect && (
    <Button asChild>
      <Link href="/connectors">Open Connectors</Link>
    </Button>
  );
  return (
    <EmptyState icon={Link2} title="Nothing to link" action={action}>
      {mayDecide
        ? "Once an admin has connected Slack for alerts, with its signing secret, you can link your account here and decide requests from there."
        : "A linked account decides requests from Slack, and your role does not decide requests."}
    </EmptyState>
  );
}

function Linked({ link, inUse }: { link: AccountView["links"][number]; inUse: boolean }) {
  const { send, busy, problem } = useAction(unlink);
  return (
    <Section title={link.title}>
      <p className="text-muted">
        {inUse
          ? "What this account approves or rejects there counts as your decision, within your role and your limits."
          : "This account decides nothing at present."}
      </p>
      <div className="mt-4 flex flex-wrap items-center gap-3 rounded-lg border px-3.5 py-3">
        <div className="wrap-anywhere min-w-0 flex-1">
          <p className="flex items-center gap-2 font-medium">
            {link.name}
            <Badge tone="good" icon={Link2}>
              Linked
            </Badge>
          </p>
          <p className="mt-0.5 text-muted text-xs">
            {link.account} · <Ago at={link.linkedAt} />
          </p>
        </div>
        <DeliberateButton size="small" busy={busy} onPress={() => send({ connector: link.connector })}>
          <Unlink />
          Unlink
        </DeliberateButton>
      </div>
      <Problem className="mt-3">{problem}</Problem>
    </Section>
  );
}
