import { KeyRound } from "lucide-react";
import { useState } from "react";
import { makeKey } from "@/app/(console)/set-up/actions";
import { useAnswer } from "../live/use-answer";
import { Raw } from "../ui/copy";
import { counted } from "../ui/counted";
import { DeliberateButton } from "../ui/deliberate-button";
import { Problem } from "../ui/field";
import { Section } from "../ui/section";

export function ApiKey({ count }: { count: number }) {
  const [key, setKey] = useState<string | null>(null);
  const { send, busy, problem } = useAnswer<null, { key: string }>(makeKey, (made) => setKey(made.key));
  return (
    <Section title="API key" aside={count > 0 && `${counted(count, "key")} made`}>
      <div className="space-y-3">
        <p className="text-pretty text-muted">
          With a key, your own software can ask for refunds and follow them. It can never approve one.
        </p>
        <div aria-live="polite" className="space-y-2">
          {key ? (
            <>
              <Raw label="API key" value={key} />
              <p>Copy it now. It is not stored, and will not be shown again.</p>
            </>
          ) : (
            <DeliberateButton size="small" busy={busy} onPress={() => send(null)}>
              <KeyRound className="size-3.5 text-muted" />
              Make a key
            </DeliberateButton>
          )}
        </div>
        <Problem>{problem}</Problem>
      </div>
    </Section>
  );
}
