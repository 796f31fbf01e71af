"use client";

import { useActionState } from "react";
import { enter } from "@/app/sign-in/actions";
import { Button } from "../ui/button";
import { Input, Label, Problem } from "../ui/field";

export function SignInForm({ next }: { next: string }) {
  const [attempt, submit, busy] = useActionState(enter, null);
  return (
    <form action={submit} className="space-y-4">
      <input type="hidden" name="next" value={next} />
      <div>
        <Label htmlFor="email">Email</Label>
        <Input
          id="email"
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={attempt?.email}
          required
          autoFocus
        />
      </div>
      <div>
        <Label htmlFor="password">Password</Label>
        <Input id="password" name="password" type="password" autoComplete="current-password" required />
      </div>
      <Problem>{!busy && attempt?.problem}</Problem>
      <Button type="submit" variant="primary" disabled={busy} className="mt-1 w-full">
        Sign in
      </Button>
    </form>
  );
}
