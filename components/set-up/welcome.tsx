"use client";

import { Unlink, WifiOff } from "lucide-react";
import { useEffect, useState, useSyncExternalStore } from "react";
import { checkLink } from "@/app/welcome/actions";
import { UNREACHABLE } from "../live/read";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";
import { LoadingState } from "../ui/states";
import { FirstAdminForm } from "./first-admin-form";

type Standing = "checking" | "open" | "closed" | "unreachable";

/** Pasting a new link into the same tab changes only the fragment, and loads no page. */
function onNewLink(reread: () => void) {
  window.addEventListener("hashchange", reread);
  return () => window.removeEventListener("hashchange", reread);
}

export function Welcome() {
  const token = useSyncExternalStore(
    onNewLink,
    () => window.location.hash.slice(1),
    () => null,
  );
  return (
    <div className="mt-7 rounded-xl border bg-surface p-6 shadow-xs">
      {token === null ? <LoadingState /> : <Invitation key={token} token={token} />}
    </div>
  );
}

function Invitation({ token }: { token: string }) {
  const [standing, setStanding] = useState<Standing>("checking");
  useEffect(() => {
    const form = new FormData();
    form.set("token", token);
    checkLink(form).then(
      (isOpen) => setStanding(isOpen ? "open" : "closed"),
      () => setStanding("unreachable"),
    );
  }, [token]);

  if (standing === "checking") return <LoadingState />;
  if (standing === "open") return <FirstAdminForm token={token} onClosed={() => setStanding("closed")} />;
  if (standing === "unreachable") {
    return (
      <div role="alert" className="space-y-4">
        <Notice tone="bad" icon={WifiOff} title={UNREACHABLE} />
        <Button className="w-full" onClick={() => window.location.reload()}>
          Try again
        </Button>
      </div>
    );
  }
  return (
    <div role="alert" className="space-y-4">
      <Notice tone="waiting" icon={Unlink} title="This link does not work">
        <p>It has been used, has expired, or was not copied whole.</p>
      </Notice>
      <p className="text-muted">
        While it has no admin, Countersign prints a new link each time that it starts. If the admin has been
        made, sign in.
      </p>
      <Button asChild className="w-full">
        <Link href="/sign-in">Go to sign-in</Link>
      </Button>
    </div>
  );
}
