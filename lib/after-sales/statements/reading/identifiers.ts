import { Identifier } from "@/lib/core/identifier";
import { badCell, type Place, refuseGarbled } from "./unreadable";

/** What nearly every id looks like, and needs no closer look. */
const PLAIN = /^[\w-]{1,200}$/i;
/** The two ways in which a cell is kept as text in a spreadsheet. */
const GUARDED = /^="(.*)"$|^'(.*)$/s;
const ROUNDED = /^\d([.,]\d+e\+?|e\+)\d+$/i;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|#+)$/;
/** A number that a spreadsheet has given decimals or marks between thousands. */
const FORMATTED = /^\d+[.,]00?$|^\d{1,3}(,\d{3})+$/;

/** A reference, a key or an order's number. Null for an empty cell. */
export function readIdentifier(place: Place): string | null {
  if (place.text === "") return null;
  if (PLAIN.test(place.text)) return place.text;

  const text = place.text.replace(GUARDED, "$1$2");
  if (ROUNDED.test(text))
    throw badCell(
      place,
      "is an id that a spreadsheet has rounded, and its digits are lost. Import the file as it was exported.",
    );
  if (SPREADSHEET_ERROR.test(text))
    throw badCell(place, "is a spreadsheet's error, and not an id. Fill in the id.");
  refuseGarbled(place);
  if (FORMATTED.test(text)) return text.replaceAll(/[.,]00?$|,/g, "");
  if (text === "") return null;
  if (Identifier.safeParse(text).success) return text;
  throw badCell(
    place,
    "is too long for an id, or holds a line break or another control character. Check which column holds it.",
    "columns",
  );
}
