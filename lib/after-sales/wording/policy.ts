import type { Locale } from ".";
import { chinesePolicy } from "./policy-chinese";
import { englishPolicy } from "./policy-english";

export const POLICY_WORDING: Record<Locale, typeof englishPolicy> = { en: englishPolicy, zh: chinesePolicy };
