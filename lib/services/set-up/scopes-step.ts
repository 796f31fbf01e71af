import { type Connection, openConnection } from "./connections";
import { type Finding, stepOf } from "./finding";

function compareScopes(connection: Connection): Finding {
  const { title, health, config } = connection;
  const needed = connection.template?.scopes ?? [];
  if (needed.length === 0) return { state: "unneeded", text: `${title} names no scopes to check.` };

  const untold: Finding = {
    state: "untold",
    text: `${title} does not tell what its credential may do. See at the provider that it has: ${needed.join(", ")}.`,
  };
  if (!config.mapping.health?.scopes) return untold;
  if (!health || health.problem) {
    const text = `${title} tells its scopes once its health check passes.`;
    return { state: "later", text, next: [openConnection(connection)] };
  }
  const granted = health.scopes;
  if (!granted) return untold;

  const missing = needed.filter((scope) => !granted.includes(scope));
  if (missing.length === 0)
    return { state: "done", text: `${title} has all it needs: ${needed.join(", ")}.` };
  return {
    state: "problem",
    text: `${title} lacks ${missing.join(", ")}. Grant what is missing at the provider, and store the credential again if that changes it.`,
    next: [openConnection(connection)],
  };
}

/** What each template says that its credential needs, against what the provider says that it has. */
export function scopesStep(connections: Connection[]) {
  const findings = connections.filter(({ on }) => on).map(compareScopes);
  if (findings.length === 0)
    return stepOf<Finding>([{ state: "later", text: "They are checked once a connector is on." }]);
  const asked = findings.filter(({ state }) => state !== "unneeded");
  return stepOf(asked.length > 0 ? asked : findings);
}
