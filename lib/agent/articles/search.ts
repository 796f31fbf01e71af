import MiniSearch from "minisearch";

type Searchable = { id: string; title: string; body: string };

const FILLERS = new Set(
  `a an and any are at be but by can could do does for from get have how i if in is it me my no not of on or our \
please s so t that the there this to us want was we what when where which who why will with would you your`.split(
    " ",
  ),
);

/** Chinese has no spaces, so a text is parted at the words that only ask or point. */
const CHINESE_FILLERS = /请问|怎么|什么|可以|如何|是否|我们|你们|[我你您的了吗呢吧啊]/g;

/** Just enough that "refunds", "refunded" and "refunding" meet, and "shipping" meets "ship". */
function stem(word: string): string {
  if (word.length <= 3) return word;
  return word
    .replace(/(ies|ied)$/, "y")
    .replace(/(?<=...)(ing|ed|(?<!s)s)$/, "")
    .replace(/(?<=...)e$/, "")
    .replace(/(.)\1$/, "$1");
}

/** Overlapping pairs of characters find a Chinese word without a dictionary. */
function pairsOf(run: string): string[] {
  const characters = [...run];
  return characters.length === 1
    ? characters
    : characters.slice(1).map((next, index) => characters[index] + next);
}

function tokenize(text: string): string[] {
  const plain = text.normalize("NFKC").toLowerCase().replace(CHINESE_FILLERS, " ");
  const runs = plain.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  return runs.flatMap((run) => {
    if (/\p{sc=Han}/u.test(run)) return pairsOf(run);
    return FILLERS.has(run) ? [] : stem(run);
  });
}

export function indexOf(articles: Searchable[]): MiniSearch<Searchable> {
  const index = new MiniSearch<Searchable>({
    fields: ["title", "body"],
    tokenize,
    searchOptions: { boost: { title: 3 }, fuzzy: (term) => (term.length > 4 ? 1 : false) },
  });
  index.addAll(articles);
  return index;
}

/** The paragraph that holds most of the terms that matched. */
export function bestParagraph(body: string, terms: string[]): string {
  const scored = body.split(/\n\s*\n/).map((paragraph) => {
    const own = new Set(tokenize(paragraph));
    return { paragraph, matches: terms.filter((term) => own.has(term)).length };
  });
  return scored.toSorted((a, b) => b.matches - a.matches)[0]?.paragraph ?? "";
}
