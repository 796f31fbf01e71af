import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { Button } from "./button";
import { classes } from "./classes";

const CONFIRM_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRM_MS);
    } catch {
      toast.error("The browser did not allow copying. Select the text instead.");
    }
  }

  return (
    <Button variant="quiet" size="icon" aria-label={`Copy ${label}`} onClick={() => void copy()}>
      {copied ? <Check className="size-3.5 text-good" /> : <Copy className="size-3.5" />}
      <span role="status" className="sr-only">
        {copied && "Copied"}
      </span>
    </Button>
  );
}

/** An id, a key or a hash. */
export function Code({ label, text }: { label: string; text: string }) {
  return (
    <span className="inline-flex max-w-full items-center gap-1">
      <code className="wrap-anywhere text-xs">{text}</code>
      <CopyButton label={label} text={text} />
    </span>
  );
}

/** A labelled string, or any other value as JSON. One that is `clipped` scrolls once it is long. */
export function Raw({ label, value, clipped }: { label: string; value: unknown; clipped?: boolean }) {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null, null, 2);
  return (
    <div className="rounded-md border bg-canvas">
      <div className="flex items-center justify-between gap-2 pt-1 pr-1 pl-2.5 text-muted text-xs">
        {label}
        <CopyButton label={label} text={text} />
      </div>
      <pre
        tabIndex={clipped ? 0 : undefined}
        className={classes(
          "wrap-anywhere whitespace-pre-wrap px-2.5 pb-2 text-xs/5",
          clipped && "max-h-52 overflow-y-auto -outline-offset-2",
        )}
      >
        {text}
      </pre>
    </div>
  );
}
