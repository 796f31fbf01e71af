const DIGITS = /[\d０-９]+/g;
/** Groups of digits, parted by spaces, dashes, dots or slashes, or by the invisible marks that come with pasting. */
const NUMBER = /[\d０-９]+(?:[\s\p{Pd}\p{Cf}−._/．／·]{1,8}[\d０-９]+)*/gu;

const SHORTEST_CARD = 13;
const LONGEST_CARD = 19;
const LONGEST_ORDER_NUMBER = 40;

function isCardNumber(digits: string): boolean {
  if (digits.length < SHORTEST_CARD || digits.length > LONGEST_CARD) return false;
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

/** The places of the groups that are part of a stretch that fits. A card's expiry often follows it directly. */
function groupsWithin(groups: string[], fits: (digits: string) => boolean): Set<number> {
  const found = new Set<number>();
  for (let first = 0; first < groups.length; first++) {
    let digits = "";
    for (let last = first; last < groups.length && digits.length < LONGEST_ORDER_NUMBER; last++) {
      digits += groups[last];
      if (fits(digits)) for (let place = first; place <= last; place++) found.add(place);
    }
  }
  return found;
}

/** Hides every number that passes Luhn's check. One order number in ten would, so the customer's own are spared. */
export function maskCardNumbers(text: string, ownOrderIds: string[]): string {
  const own = new Set(ownOrderIds.map((id) => id.replace(/\D/g, "")));
  return text.replace(NUMBER, (number) => {
    const groups = number.normalize("NFKC").match(DIGITS) ?? [];
    const ofCards = groupsWithin(groups, isCardNumber);
    const ofOrders = groupsWithin(groups, (digits) => own.has(digits));
    let place = -1;
    return number.replace(DIGITS, (group) => {
      place += 1;
      return ofCards.has(place) && !ofOrders.has(place) ? "•".repeat(group.length) : group;
    });
  });
}
