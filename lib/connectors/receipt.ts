import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { type Receipt, Settlement } from "@/lib/core/tool";

/** Many providers number their records. */
const Reference = z.union([z.string(), z.int().transform(String)]).pipe(Identifier);

export const OptionalId = Reference.nullish().transform((id) => id ?? undefined);

/** A receipt as a connector's expressions write it. An odd reason must not cost us the receipt. */
export const MappedReceipt = z
  .object({
    provider_ref: Reference,
    settlement: Settlement.nullish(),
    reason: Identifier.optional().catch(undefined),
  })
  .transform(
    ({ provider_ref, settlement, reason }): Receipt => ({
      providerRef: provider_ref,
      settlement: settlement ?? null,
      reason,
    }),
  );
