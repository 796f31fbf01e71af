import { chineseGuide } from "./guide-chinese";
import { englishGuide } from "./guide-english";
import type { Locale } from "./index";

/** What the chat says around its cards. */
export const GUIDE_WORDING: Record<Locale, typeof englishGuide> = { en: englishGuide, zh: chineseGuide };
