/** The first four are the soak's figures. A `disagreement` is any other way in which two records differ. */
export type Finding = {
  kind: "duplicate" | "overpaid" | "unapproved" | "lost" | "disagreement";
  message: string;
};

export function disagreement(message: string): Finding {
  return { kind: "disagreement", message };
}
