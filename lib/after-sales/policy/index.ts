// A browser imports ./document, ./describe-rule, ./loosenings and ./told directly. The rest reach the ledger.
export * from "./appraise";
export * from "./describe-rule";
export * from "./document";
export * from "./eligibility";
export * from "./facts";
export * from "./judge";
export * from "./loosenings";
export * from "./photo";
export * from "./portions";
export * from "./rule-on";
export * from "./tallies";
export * from "./told";
