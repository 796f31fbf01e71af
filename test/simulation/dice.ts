import { createHash } from "node:crypto";

/** All of a simulation's chance comes from here, so a seed gives the same history every time. */
export class Dice {
  private rolls = 0;

  constructor(private readonly seed: number) {}

  next(): number {
    this.rolls += 1;
    return createHash("md5").update(`${this.seed} ${this.rolls}`).digest().readUInt32BE() / 2 ** 32;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Item>(items: Item[]): Item | undefined {
    return items[Math.floor(this.next() * items.length)];
  }
}
