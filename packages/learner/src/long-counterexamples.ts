// A learner asks many words that end in a piece of each counterexample, so a long one is cut down before it is used.
import type { Word } from "@fstlearn/words";

/** Up to this length, even a search that is quadratic in it costs little. */
export const LONG_WORD = 256;
/** Cutting down asks at most this many times a word's letters. It is enough for the spans of about a dozen pieces. */
const LETTERS_PER_LETTER = 64;
/** Halves and quarters mostly do, and take fewer queries than joining the ends. */
const PIECES_AFTER_ENDS = 8;

type IsWrong = (word: Word) => Promise<boolean>;

/** The word without a span of its equal pieces, for ever more pieces, and for the longest spans first. */
function* cuts(letters: readonly Word[]): Generator<Word> {
  const { length } = letters;
  for (let pieces = 2; pieces <= length; pieces *= 2) {
    // Text with a period survives only a cut by a multiple of it. Joining the two ends tries each period cheaply.
    if (pieces === PIECES_AFTER_ENDS) {
      const tail = letters.slice(-LONG_WORD / 2).join("");
      for (let kept = 1; kept <= LONG_WORD / 2; kept++) yield letters.slice(0, kept).join("") + tail;
    }
    const size = Math.ceil(length / pieces);
    for (let span = pieces - 1; span > 0; span--) {
      // Spans of an even length at an even place were tried with half as many pieces.
      for (let first = 0; first + span <= pieces; first++) {
        if (first % 2 === 1 || span % 2 === 1) yield letters.toSpliced(first * size, span * size).join("");
      }
    }
  }
}

/**
 * A shorter word that is still wrong, if one is found. Target minus hypothesis is a machine, of some rank R. The rows of
 * any R + 1 prefixes are dependent, so the text between two of them can go, and the value stays nonzero.
 */
async function cutDown(word: Word, isWrong: IsWrong): Promise<Word> {
  let allowance = LETTERS_PER_LETTER * word.length;
  for (let before = Infinity; word.length > LONG_WORD && word.length < before;) {
    before = word.length;
    for (const shorter of cuts([...word])) {
      if ((allowance -= shorter.length) < 0) return word;
      if (shorter.length === before || !(await isWrong(shorter))) continue;
      word = shorter;
      break;
    }
  }
  return word;
}

/** Has a learner `refine` by short parts of a long word, until it is right on the word or a part teaches it nothing. */
export async function refineByParts(
  word: Word,
  isWrong: IsWrong,
  refine: (part: Word) => Promise<boolean>,
): Promise<boolean> {
  let changed = false;
  while ((await isWrong(word)) && (await refine(await cutDown(word, isWrong)))) changed = true;
  return changed;
}
