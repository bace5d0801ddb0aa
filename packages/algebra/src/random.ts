import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A reproducible stream of random choices. */
export interface Random {
  /** An integer from 0 to `bound` − 1, for a bound of at most 2^31. */
  below(bound: number): number;
  /** An item of a list that is not empty. */
  pick<T>(items: readonly T[]): T;
}

/** The stream for an integer seed. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed ^ Math.imul(seed / 2 ** 32, 0x9e3779b1));
  // Nearby seeds start out alike.
  generator.jump();
  const below = (bound: number): number => (((generator.next() >>> 0) / 2 ** 32) * bound) | 0;
  return { below, pick: (items) => items[below(items.length)] };
}
