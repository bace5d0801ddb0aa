import type { Multiset } from "@fstlearn/multiset";

/** The steps that one pass over a multiset takes. Long words and big numbers cost more. */
export function costOf(weight: Multiset): number {
  let steps = 0;
  for (const { word, count } of weight) {
    const digits = typeof count === "number" ? 0 : (count.numerator * count.denominator).toString(16).length;
    steps += 1 + (word.length >> 5) + (digits && 8 + digits + ((digits * digits) >> 6));
  }
  return steps;
}
