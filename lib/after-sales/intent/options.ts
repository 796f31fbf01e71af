/** Shops name their options in English, whatever the customer writes in. */
const IN_ENGLISH = Object.entries({
  礼品卡: "gift",
  贝宝: "paypal",
  支付宝: "alipay",
  微信: "wechat",
  万事达: "mastercard",
  黑色: "black",
  白色: "white",
  红色: "red",
  蓝色: "blue",
  绿色: "green",
  灰色: "grey gray",
  大号: "large",
  中号: "medium",
  小号: "small",
});

/** They are in many a label, and tell none from another. */
const COMMON = ["card", "ending", "in", "with", "and", "the", "a", "s", "m", "credit"];

function wordsIn(text: string): Set<string> {
  const plain = text.normalize("NFKC").toLowerCase();
  const translated = IN_ENGLISH.flatMap(([chinese, english]) => (plain.includes(chinese) ? english : []));
  return new Set([plain, ...translated].join(" ").match(/[a-z]+|\d+/g));
}

/** The one option that shares the most words with a text. Words of `current`, which is given up, do not count. */
export function optionNamedIn<Option>(
  text: string,
  options: Option[],
  nameOf: (option: Option) => string,
  current = "",
): Option | undefined {
  const said = wordsIn(text);
  for (const word of [...COMMON, ...wordsIn(current)]) said.delete(word);
  const scores = options.map(
    (option) => [...wordsIn(nameOf(option))].filter((word) => said.has(word)).length,
  );
  const best = Math.max(1, ...scores);
  const named = options.filter((_, index) => scores[index] === best);
  return named.length === 1 ? named[0] : undefined;
}
