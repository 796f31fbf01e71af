import { Lock, SearchX, TriangleAlert } from "lucide-react";
import type { Role } from "@/lib/platform/db/generated/enums";
import { Button } from "../ui/button";
import { Link } from "../ui/link";
import { EmptyState } from "../ui/states";
import { ROLE_NAMES } from "./roles";

// Pages that stand in for a screen. Each offers a way out.

function WayOut({ href = "/", label = "Go to the console" }) {
  return (
    <Button asChild>
      <Link href={href}>{label}</Link>
    </Button>
  );
}

export function NotAllowed({ staffRole }: { staffRole: Role }) {
  return (
    <EmptyState level="h1" icon={Lock} title="Your role cannot open this screen" action={<WayOut />}>
      You are signed in with the {ROLE_NAMES[staffRole]} role. If you need this screen, ask an admin.
    </EmptyState>
  );
}

export function NotFound() {
  return (
    <EmptyState level="h1" icon={SearchX} title="There is nothing at this address" action={<WayOut />}>
      Check that the link was copied whole.
    </EmptyState>
  );
}

export function BadAddress({ problem, path }: { problem: string; path: string }) {
  const action = <WayOut href={path} label="Open it without filters" />;
  return (
    <EmptyState level="h1" icon={SearchX} title="This address is not valid" action={action}>
      {problem}
    </EmptyState>
  );
}

export function Crashed({ retry }: { retry(): void }) {
  const actions = (
    <>
      <Button variant="primary" onClick={() => retry()}>
        Try again
      </Button>
      <WayOut />
    </>
  );
  return (
    <EmptyState level="h1" icon={TriangleAlert} title="This screen could not be shown" action={actions}>
      Nothing was changed. If it happens again, the server’s log has the cause.
    </EmptyState>
  );
}
