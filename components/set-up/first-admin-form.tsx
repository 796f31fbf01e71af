import { type SubmitEvent, useState } from "react";
import { admit } from "@/app/welcome/actions";
import { LONGEST_NAME, SHORTEST_PASSWORD } from "@/lib/services/accounts/limits";
import type { FieldError } from "@/lib/services/service-error";
import { Button } from "../ui/button";
import { Problem, Tick } from "../ui/field";
import { TextField } from "./text-field";

export function FirstAdminForm({ token, onClosed }: { token: string; onClosed(): void }) {
  const [busy, setBusy] = useState(false);
  const [failed, setFailed] = useState(false);
  const [errors, setErrors] = useState<FieldError[]>([]);
  const [showsPassword, setShowsPassword] = useState(false);

  async function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (busy) return;
    const form = new FormData(event.currentTarget);
    form.set("token", token);
    setBusy(true);
    const admission = await admit(form).catch(() => null);
    // In place of this page, so that going back does not lead to a link that is spent.
    if (admission?.kind === "admitted") return window.location.replace("/set-up");
    if (admission?.kind === "closed") return onClosed();
    setFailed(admission === null);
    setErrors(admission?.fields ?? []);
    setBusy(false);
  }

  const field = (name: string) => ({
    name,
    required: true,
    problem: errors.find((error) => error.field === name)?.message,
  });
  return (
    <form method="post" onSubmit={(event) => void submit(event)} className="space-y-4">
      <p className="text-muted">Name your shop, and make the account that runs this install.</p>
      <TextField
        label="Shop name"
        autoComplete="organization"
        maxLength={LONGEST_NAME}
        autoFocus
        {...field("shop")}
      />
      <TextField label="Your name" autoComplete="name" maxLength={LONGEST_NAME} {...field("name")} />
      <TextField label="Email" type="email" autoComplete="username" {...field("email")} />
      <div className="space-y-2">
        <TextField
          label="Password"
          type={showsPassword ? "text" : "password"}
          autoComplete="new-password"
          spellCheck={false}
          help={`At least ${SHORTEST_PASSWORD} characters. Keep it safe: it cannot be reset.`}
          {...field("password")}
        />
        <Tick checked={showsPassword} onChange={(event) => setShowsPassword(event.target.checked)}>
          Show what I type
        </Tick>
      </div>
      <Problem>{!busy && failed && "That did not go through. It is safe to try again."}</Problem>
      <Button type="submit" variant="primary" aria-disabled={busy || undefined} className="w-full">
        Make the admin account
      </Button>
    </form>
  );
}
