import type { ComponentProps } from "react";
import { Input } from "../../ui/field";

/** It is read only when its form is sent, so the value is in no state, attribute or password manager. */
export function SecretInput(props: Omit<ComponentProps<"input">, "value" | "defaultValue">) {
  return (
    <Input
      type="password"
      autoComplete="one-time-code"
      spellCheck={false}
      data-1p-ignore
      data-lpignore
      {...props}
    />
  );
}
