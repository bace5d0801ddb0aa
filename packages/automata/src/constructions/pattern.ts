import type { Alphabet } from "@fstlearn/words";

/** A regular set of texts, as a deterministic automaton that starts in state 0 and makes its states on demand. */
export interface Pattern {
  /** The state after reading `text`, or nothing if no match can follow. It may end in half a character. */
  next(state: number, text: string): number | undefined;
  /** Whether the text read so far is in the set. */
  accepts(state: number): boolean;
}

/** The set that holds only `text`. */
export function exactly(text: string): Pattern {
  return {
    next: (at, piece) => (text.startsWith(piece, at) ? at + piece.length : undefined),
    accepts: (at) => at === text.length,
  };
}

/** The words whose text matches. A state also tells, in its lowest bit, whether a separator is due. */
export function overWords(pattern: Pattern, alphabet: Alphabet | undefined): Pattern {
  if (alphabet?.separator === undefined) return pattern;
  const { separator } = alphabet;
  return {
    next(state, word) {
      if (word === "") return state;
      const next = pattern.next(state >> 1, (state & 1 ? separator : "") + alphabet.format(word));
      return next === undefined ? next : 2 * next + (separator ? 1 : 0);
    },
    accepts: (state) => pattern.accepts(state >> 1),
  };
}
