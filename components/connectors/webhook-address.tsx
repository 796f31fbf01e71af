import { Code } from "../ui/copy";
import { useHydrated } from "../ui/use-hydrated";

/** Where the install has not been told its public address, the browser's is the best that is known. */
export function WebhookAddress({ address }: { address: string }) {
  const text = useHydrated() ? new URL(address, window.location.origin).href : address;
  return <Code label="webhook address" text={text} />;
}
