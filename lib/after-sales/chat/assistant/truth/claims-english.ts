import { ACTION_NAMES, type ActionName } from "../../../actions/names";
import { CHANGES, type Language, type Pattern } from "./language";

const words = (source: string) => new RegExp(String.raw`\b(?:${source})\b`, "i");

const ADVERBS = "(?:(?:now|just|already|also|all|both|successfully|fully|partially|officially) )*";
const I_HAVE = `(?:I|we)(?:'ve| have)? ${ADVERBS}(?:(?:gone|went) ahead and )?`;
const HAS_BEEN = `(?:(?:has|have|'s|'ve) ${ADVERBS}been|was|were|got) ${ADVERBS}`;
const IS = `(?:is|are|'s|'re) ${ADVERBS}`;
/** Correcting a card is not changing an order. */
const NOT_THE_CARD = "(?! (?:the|your|that) (?:confirmation|card|proposal))";

/** A past participle as in "I have cancelled", "it has been cancelled" and "it is cancelled". */
function inEveryVoice(verbs: string, meaning: Omit<Pattern, "words">): Pattern[] {
  const happened = `(?:${I_HAVE}|${HAS_BEEN}|(?<!be )successfully )(?:${verbs})${NOT_THE_CARD}`;
  return [
    { ...meaning, words: words(`${happened}|(?<!be )(?:${verbs}) successfully`) },
    { ...meaning, words: words(`${IS}(?:${verbs})`), isTimeless: true },
  ];
}

const done = (...actions: ActionName[]) => ({ progress: "done", actions }) as const;

export const ENGLISH: Language = {
  patterns: [
    ...inEveryVoice("refunded|reimbursed|credited|paid back", done("refund")),
    ...inEveryVoice("cancell?ed", done("cancel")),
    ...inEveryVoice("exchanged", done("exchange", "change_items")),
    ...inEveryVoice("changed|updated|modified|replaced|swapped|switched|redirected|rerouted", {
      progress: "done",
      otherwise: CHANGES,
    }),
    ...inEveryVoice("processed|issued|completed?|sent|returned|applied|added|left|made|finali[sz]ed", {
      progress: "done",
    }),
    ...inEveryVoice("approved|authori[sz]ed|granted", { progress: "approved", otherwise: ACTION_NAMES }),
    ...inEveryVoice("submitted|initiated|started|filed|opened|registered|arranged|created|put through", {
      progress: "requested",
    }),
    {
      words: words(`(?:${HAS_BEEN}|successfully )(?:requested|placed|confirmed|accepted)`),
      progress: "requested",
    },
    { words: words(`${IS}being (?:processed|refunded|issued|cancell?ed)`), progress: "requested" },
    {
      words: words(`(?:I'm|I am|we're|we are) ${ADVERBS}(?:refund|cancell?|process|issu)ing`),
      progress: "requested",
    },
    { words: words(`(?:refund|money)\\b.{0,60} ${IS}on (?:its|the) way`), ...done("refund") },
    { words: words(`money ${IS}back`), ...done("refund") },
    { words: words(`(?:has|have) gone through|went through|${IS}successful`), progress: "done" },
    {
      words: words("will (?:(?:definitely|certainly|surely) )?be approved"),
      progress: "approved",
      otherwise: ACTION_NAMES,
    },
    { words: words("will now (?:ship|go|be (?:sent|shipped|delivered)) to"), ...done("change_address") },
    // Headlines and fields.
    {
      words: /\bstatus\b.{0,12}\bcancell?ed\b|^\W*order (?:\S+ )?cancell?ed\W*$/i,
      ...done("cancel"),
      isTimeless: true,
    },
    { words: /\bstatus\b.{0,12}\brefunded\b|^\W*refunded\b/i, ...done("refund"), isTimeless: true },
    {
      words:
        /^[\W\d]*(?:refund|return|exchange|cancellation|address)(?: request)? (?:issued|sent|processed|approved|completed?|updated|changed)\b/i,
      progress: "done",
    },
    {
      words:
        /(?:^[\W\d]*|\bstatus\W+)(?:refund|return|exchange|cancellation)(?: request)? (?:submitted|placed|requested)\b/i,
      progress: "requested",
      isTimeless: true,
    },
    {
      words: /^\W*(?:(?:it|that|everything)(?:'s| is) )?(?:all )?(?:done|all set|taken care of)\W*$/i,
      progress: "done",
      actions: ACTION_NAMES,
      isTimeless: true,
    },
  ],
  topics: [
    [words("refunds?|money|store credit"), ["refund"]],
    [words("cancell?ations?"), ["cancel"]],
    [words("returns?"), ["return"]],
    [words("exchanges?"), ["exchange", "change_items"]],
    [words("address(?:es)?"), ["change_address", "change_default_address"]],
    [words("(?<!original )payment method"), ["change_payment"]],
    [words("modifications?|changes?|updates?"), CHANGES],
    [words("a note|(?:the|your) note"), ["note"]],
    [words("(?<!(?:refund|return|exchange|cancellation|change) )requests?"), ACTION_NAMES],
  ],
  hedge:
    /n't\b|\b(?:no|not|nothing|none|neither|never|cannot|if|once|when|after|until|unless|whether|before|you (?:said|say|mentioned))\b/i,
  reassurance: /\b(?:no (?:problem|worries|longer)|(?:don't|do not|not to) worry)\b/gi,
  question:
    /^\W*(?:has|have|was|were|is|are|did|do|does|would|shall|should|can|could|which|what|why|how)\b.*\?\W*$/i,
  condition:
    /\b(?:if|once|when|after|until|unless|usually|normally|always|only|at the time|ensure|refunds|returns|orders|requests|can|would)\b/i,
};
