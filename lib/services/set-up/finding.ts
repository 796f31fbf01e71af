/** From the one that most needs a person. `untold` is what a provider gives no way to verify. */
const STATES = ["problem", "todo", "underway", "later", "untold", "done", "unneeded"] as const;
export type StepState = (typeof STATES)[number];

/** What a person can do about it, and where. */
export type NextMove = { label: string; href: string };

/** One thing that a step has seen. */
export type Finding = { state: StepState; text: string; next?: NextMove[] };

/** A step stands as its worst finding does. */
export function stepOf<Found extends Finding>(findings: Found[]) {
  const state = STATES.find((worst) => findings.some((finding) => finding.state === worst)) ?? "unneeded";
  return { state, findings };
}

export function leavesNothingToDo(state: StepState): boolean {
  return STATES.indexOf(state) >= STATES.indexOf("untold");
}
