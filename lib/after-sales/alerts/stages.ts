/** What staff are told of a request, in order. A request's `alertStage` is the last that it has reached. */
export const STAGE = { unheard: 0, asked: 1, reminded: 2, escalated: 3, ended: 4 } as const;

export type Urgency = "reminded" | "escalated" | null;

/** How far a request that still waits has gone towards its deadline. */
export function urgencyOf({ alertStage }: { alertStage: number }): Urgency {
  if (alertStage === STAGE.escalated) return "escalated";
  return alertStage === STAGE.reminded ? "reminded" : null;
}
