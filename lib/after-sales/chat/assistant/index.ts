// The shop's side of the agent's loop. docs/agent.md says how the parts fit.

export { assistantSteps } from "./steps";
export { ACTION_TOOL_NAMES, PERSON_TOOL_NAME, READ_TOOL_NAMES } from "./tool-names";
