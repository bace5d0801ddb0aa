import type { Rational } from "@fstlearn/algebra";
import type { Word } from "@fstlearn/words";

/** A word, and how many times it occurs. */
export interface Term<K = Rational> {
  /** The word. */
  readonly word: Word;
  /** Its multiplicity, never zero in a multiset. */
  readonly count: K;
}

/**
 * A multiset of words, or a polynomial in letters that do not commute. The terms have distinct words, sorted by
 * `compareWords`, so the last one leads. Build one with a `MultisetRing`.
 */
export type Multiset<K = Rational> = readonly Term<K>[];
