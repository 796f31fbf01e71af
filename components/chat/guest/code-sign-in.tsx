import { type KeyboardEvent, type SubmitEvent, useEffect, useRef, useState } from "react";
import type { CodeSent } from "@/lib/services/chat/sign-in";
import { isComposing } from "../composer";
import { useLabels, useLocale } from "../labels";
import { answerTo, callChat, posting } from "../requests";
import { remembered } from "./remembered";

type AwaitedCode = { claim: CodeSent["claim"]; email: string; untilMs: number };

const FIELDS = {
  email: { type: "email", autoComplete: "email" },
  code: { type: "text", autoComplete: "one-time-code", inputMode: "numeric" },
} as const;

/** Asks for an address, and then for the code that was mailed to it. */
export function CodeSignIn({
  workspace,
  onSignedIn,
}: {
  workspace: string;
  onSignedIn(token: string): void;
}) {
  const labels = useLabels();
  const locale = useLocale();
  // A phone may discard the page while the customer is in their mail app.
  const [stored] = useState(() => remembered<AwaitedCode>(`countersign:code:${workspace}`));
  const [awaited, setAwaited] = useState(() => {
    const earlier = stored.get();
    return earlier && earlier.untilMs > Date.now() ? earlier : null;
  });
  const [problem, setProblem] = useState("");
  const busy = useRef(false);
  const field = useRef<HTMLInputElement>(null);
  const step = awaited ? "code" : "email";

  // biome-ignore lint/correctness/useExhaustiveDependencies: each step has a field of its own.
  useEffect(() => {
    if (document.hasFocus()) field.current?.focus();
  }, [step]);

  function awaitCode(next: AwaitedCode | null) {
    stored.set(next);
    setAwaited(next);
    setProblem("");
  }

  async function post<Value>(path: string, body: object): Promise<Value | undefined> {
    busy.current = true;
    setProblem("");
    const answer = await answerTo<Value>(callChat(path, posting({ workspace, locale, ...body })));
    busy.current = false;
    if (answer.ok) return answer.value;
    setProblem(answer.why ?? labels.failed);
  }

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const typed = field.current?.value.trim() ?? "";
    if (busy.current) return;
    if (!awaited) {
      const sent = await post<CodeSent>("/code", { email: typed });
      if (sent) awaitCode({ claim: sent.claim, email: typed, untilMs: Date.now() + sent.life_ms });
      return;
    }
    const session = await post<{ token: string }>("/session", { claim: awaited.claim, code: typed });
    if (!session) return;
    stored.set(null);
    onSignedIn(session.token);
  }

  function leaveEnterToInputMethod(event: KeyboardEvent) {
    if (event.key === "Enter" && isComposing(event.nativeEvent)) event.preventDefault();
  }

  return (
    <form noValidate onSubmit={submit}>
      <h3>{awaited ? labels.checkMail : labels.signedOut}</h3>
      <p id="guidance" className="muted">
        {awaited ? labels.codeSent(awaited.email) : labels.codeIntroduction}
      </p>
      <label>
        {labels[step]}
        <input
          key={step}
          ref={field}
          {...FIELDS[step]}
          aria-describedby="guidance"
          aria-invalid={problem !== ""}
          onKeyDown={leaveEnterToInputMethod}
        />
      </label>
      {problem && (
        <p className="small problem" role="alert">
          {problem}
        </p>
      )}
      <button type="submit" className="button primary">
        {awaited ? labels.signIn : labels.sendCode}
      </button>
      {awaited && (
        <button type="button" className="quiet small" onClick={() => awaitCode(null)}>
          {labels.startOver}
        </button>
      )}
    </form>
  );
}
