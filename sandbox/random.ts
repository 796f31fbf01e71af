import { createHash } from "node:crypto";

export type Random = ReturnType<typeof seededRandom>;

/** The same seed gives the same draws on every machine. */
export function seededRandom(seed: number | string) {
  let draws = 0;
  const fraction = () => createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const integer = (min: number, max: number) => min + Math.floor(fraction() * (max - min + 1));
  return {
    fraction,
    integer,
    chance: (probability: number) => probability > 0 && fraction() < probability,
    pick<Choice>(choices: readonly Choice[]): Choice {
      const choice = choices[integer(0, choices.length - 1)];
      if (choice === undefined) throw new Error("There is nothing to pick from");
      return choice;
    },
  };
}
