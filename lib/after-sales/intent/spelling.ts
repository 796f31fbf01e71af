/** The words that requests turn on. Mending towards every known word would make too many of the rest into one. */
const KEYWORDS =
  `refund refunds refunded reimburse reimbursed reimbursement compensation restitution rebate money
  return returned returning cancel cancelled cancelling cancellation exchange replace replacement change update
  modify correct address order orders ordered purchase package parcel shipment shipping shipped delivery delivered
  deliver dispatched received receive arrive arrived status track tracking check where waiting delayed agent human
  person someone somebody operator representative executive assistant customer support service speak contact
  policy account subscription newsletter payment default damaged defective wrong different product thanks`.split(
    /\s+/,
  );

/** Real words that are one slip from a keyword. */
const LOOKALIKES =
  `older other odder charge chance changer trick truck trace tack tacking trucking cancer channel
  monkey states statue police polite parson persons packaged shopping shopped slipping slipped sipping chipped
  chipping skipping skipped snipped were whee wring writing wanting wasting wailing walking deceived revived relieved
  retain retained retune retuned refined refused refuse rebase relate resound rebound replay contract content
  connect collect collected steak sneak spear speck peak cheek chick chuck amount accent urgent humane humans
  thinks tanks produce thank delated deleted decayed serviced stratus defect effective detective upstate`.split(
    /\s+/,
  );

const LONGEST_WORD = 24;

/** Whether so many slips (a letter added, lost, mistyped, or swapped with the next) make one word the other. */
function isWithin(slips: number, typed: string, meant: string): boolean {
  if (typed === meant) return true;
  if (slips === 0 || Math.abs(typed.length - meant.length) > slips) return false;
  let at = 0;
  while (typed[at] === meant[at]) at += 1;
  const after = (inTyped: number, inMeant: number) =>
    isWithin(slips - 1, typed.slice(at + inTyped), meant.slice(at + inMeant));
  const isSwapped = typed[at] === meant[at + 1] && typed[at + 1] === meant[at];
  return after(1, 0) || after(0, 1) || after(1, 1) || (isSwapped && after(2, 2));
}

/** Makes a function that mends a mistyped keyword, or parts one from the word that it ran into. */
export function speller(vocabulary: string[]): (word: string) => string[] {
  const known = new Set([...vocabulary, ...KEYWORDS, ...LOOKALIKES, "my", "the", "a"]);

  function parted(word: string): string[] | undefined {
    const halves = KEYWORDS.flatMap((keyword) => {
      if (word.startsWith(keyword)) return [[keyword, word.slice(keyword.length)]];
      return word.endsWith(keyword) ? [[word.slice(0, -keyword.length), keyword]] : [];
    });
    return halves.find((pair) => pair.every((half) => known.has(half)));
  }

  function nearest(word: string, slips: number): string[] | undefined {
    // People seldom miss the first letter, and many real words differ from a keyword in nothing else.
    const starts = [word[0], word[1]];
    const meant = KEYWORDS.find((keyword) => starts.includes(keyword[0]) && isWithin(slips, word, keyword));
    return meant ? [meant] : undefined;
  }

  return (word) => {
    if (known.has(word) || word.length < 4 || word.length > LONGEST_WORD) return [word];
    return nearest(word, 1) ?? parted(word) ?? nearest(word, word.length >= 8 ? 2 : 0) ?? [word];
  };
}
