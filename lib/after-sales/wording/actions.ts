import { chineseActions } from "./actions-chinese";
import { englishActions } from "./actions-english";
import type { Locale } from "./index";

/** The words of the actions' cards, trackers and notices. */
export const ACTION_WORDING: Record<Locale, typeof englishActions> = {
  en: englishActions,
  zh: chineseActions,
};
