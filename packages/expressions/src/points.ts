import { isPrime, seededRandom, SMALL_PRIME_LIMIT } from "@fstlearn/algebra";
import { Misled, Modulus, Point } from "@fstlearn/linalg/internal";

const moduli: Modulus[] = [];
const random = seededRandom(1);

/** A new point of a size. Each `attempt` has a prime of its own. */
export function pointFor(size: number, attempt = 0): Point {
  for (let odd = (moduli.at(-1)?.prime ?? SMALL_PRIME_LIMIT + 1) - 2; moduli.length <= attempt; odd -= 2) {
    if (isPrime(odd)) moduli.push(new Modulus(odd));
  }
  return new Point(moduli[attempt], size, random);
}

/** The result of some work at a point, or `undefined` if its prime divides the denominator of a count. */
export function unlessMisled<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Misled) return undefined;
    throw error;
  }
}
