/** Words that change no request. Without them "it has not been delivered" and "it not delivered" read alike. */
const FILLER = new Set(
  `a an the my our ur your his her their some any do does did is are am was were be been being has had will would
  shall please pls plz plss kindly just really actually even ever very so sir madam mam maam um uh
  fucking fuckin fuck effing damn damned goddamn goddamned bloody freaking frigging hell heck stupid shitty
  的`.split(/\s+/),
);

/** Contractions, and the shorthand of chat. */
const SPELLED_OUT: Record<string, string> = {
  not: "dont doesnt didnt hasnt havent hadnt isnt arent wasnt werent wont aint dnt didint havnt nt",
  "can not": "cant cannot couldnt",
  "want to": "wanna",
  want: "wana wnt wnat wants",
  back: "bak bck",
  i: "im ive",
  it: "its",
  that: "thats",
  what: "whats wat wht",
  where: "wheres whr wer",
  when: "whens wen whn",
  you: "u youre youve",
  address: "addr adrs addy",
  order: "odr ordr oder",
  received: "rcvd recvd recd",
  money: "paisa paise rs inr usd bucks",
};

const SHORTHAND = new Map(
  Object.entries(SPELLED_OUT).flatMap(([full, shorts]) =>
    shorts.split(" ").map((short) => [short, full.split(" ")] as const),
  ),
);

/** Chinese has no spaces, so each of its characters counts as a word. Numbers say nothing of intent. */
const WORD = /\p{Script=Han}|[a-z]+/gu;
const CLAUSE_END =
  /[.,](?!\d)|[;!?\n。]|\b(?:and|but|also|because|then|otherwise)\b|另外|还有就是|顺便|然后|但是|并且/;

export function clausesOf(text: string): string[] {
  return text.normalize("NFKC").toLowerCase().split(CLAUSE_END);
}

/** The words of a clause that matter. `mend` may put better words in the place of one. */
export function wordsOf(clause: string, mend = (word: string) => [word]): string[] {
  const plain = clause.replace(/['’‘`](?:d|ll)\b|['’‘`]/g, "").replace(/\p{Sc}/gu, " money ");
  const words = plain.match(WORD) ?? [];
  return words
    .flatMap((word) => (FILLER.has(word) ? [] : (SHORTHAND.get(word) ?? mend(word))))
    .filter((word) => !FILLER.has(word));
}
