import { useQueryClient } from "@tanstack/react-query";
import { WifiOff } from "lucide-react";
import { useEffect, useState } from "react";
import { followChanges } from "./follow-changes";

/** Keeps the screen live, and says so when it cannot. */
export function LiveUpdates() {
  const queries = useQueryClient();
  const [connected, setConnected] = useState(true);
  useEffect(() => followChanges(queries, setConnected), [queries]);

  return (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-0 top-16 z-30 flex justify-center md:top-3"
    >
      {!connected && (
        <p className="flex animate-appear items-center gap-2 rounded-full border bg-waiting-soft px-3 py-1.5 font-medium text-waiting text-xs shadow-md">
          <WifiOff className="size-3.5" />
          Reconnecting. What you see may be out of date.
        </p>
      )}
    </div>
  );
}
