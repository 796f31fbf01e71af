import { z } from "zod";
import { chinese } from "./chinese";
import { english } from "./english";

export const Locale = z.enum(["en", "zh"]);
export type Locale = z.infer<typeof Locale>;

/** All that a customer is told. It never holds an error code. */
export type Wording = typeof english;

export const WORDING: Record<Locale, Wording> = { en: english, zh: chinese };
