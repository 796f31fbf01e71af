import { z } from "zod";

/** A person's few words for the record. They are stored as text, which can hold no NUL or lone surrogate. */
export const Note = z
  .string()
  .trim()
  .min(1)
  .max(500)
  .refine((text) => text.isWellFormed() && !text.includes("\0"), { error: "Must be plain text" });
