import { Alphabet } from "@fstlearn/words";
import type { Reading } from "../classes/images.js";

/** A deterministic automaton that starts in state 0 and makes its states on demand. */
export interface Filter {
  /** The state after reading `text`, or nothing if no match can follow. It may end in half a character. */
  next(state: number, text: string): number | undefined;
  /** Whether the text read so far is in the set. */
  accepts(state: number): boolean;
}

/** A regular set of texts. */
export interface Pattern extends Filter, Reading {}

/** The set that holds only `text`. */
export function exactly(text: string): Pattern {
  return {
    next: (at, piece) => (text.startsWith(piece, at) ? at + piece.length : undefined),
    accepts: (at) => at === text.length,
    alphabet: Alphabet.ofCharacters(`a${text.replace(/\p{Surrogate}/gu, "")}`),
    mayHold: (piece) => text.includes(piece),
  };
}

/** The words whose text matches. A state also tells, in its lowest bit, whether a separator is due. */
export function overWords(pattern: Filter, alphabet: Alphabet | undefined): Filter {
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
