import { CharSet, type Alphabet, type Word } from "@fstlearn/words";
import { assignedCharacters, NOTORIOUS, strata, unassignedCharacters } from "./unicode.js";

/** The letters that inputs are made of: those of an alphabet, or all of Unicode. */
export interface Letters {
  /** Few enough to try in pairs. */
  readonly common: readonly Word[];
  /** The most ordinary of them, to pad and join with. */
  readonly plain: readonly Word[];
  /** The next likeliest to matter. */
  readonly notable: readonly Word[];
  /** One or two of each further kind. */
  kinds(): readonly Word[];
  /** All the rest, likeliest first, in groups. A group is made only when it is reached. */
  readonly rest: readonly (() => Iterable<Word>)[];
  /** The word that a text spells, if it does. */
  wordOf(text: string): Word | undefined;
  /** The text of a word. */
  textOf(word: Word): string;
}

const span = (first: number, last: number): string[] =>
  Array.from({ length: last - first + 1 }, (_, i) => String.fromCharCode(first + i));

const LOWER_CASE = span(0x61, 0x7a);

const ALL_TEXT: Letters = {
  // Ordinary characters first, so that the first difference found is an easy one to read.
  common: [...new Set([..."a A0-_.", ...LOWER_CASE, ...span(0x20, 0x7e), ..."\n\t\r"])],
  plain: LOWER_CASE,
  notable: [...new Set([...NOTORIOUS, ...span(0, 0x1f), ...span(0x7f, 0xff)])],
  kinds: strata,
  rest: [assignedCharacters, unassignedCharacters],
  wordOf: (text) => (/\p{Surrogate}/u.test(text) ? undefined : text),
  textOf: (word) => word,
};

/** So many members of a set count as common, beside its ASCII. */
const MAX_COMMON = 64;

/** Those of all letters that are in a set. If it is a script, say, its own letters are the common ones. */
function lettersWithin(characters: CharSet): Letters {
  if (characters.size === CharSet.all.size) return ALL_TEXT;
  const within = (letters: Iterable<Word>): Word[] =>
    [...letters].filter((letter) => characters.has(letter.codePointAt(0)!));
  const first = Array.from({ length: Math.min(characters.size, 16 * MAX_COMMON) }, (_, i) =>
    String.fromCodePoint(characters.at(i)),
  );
  const own = [...new Set([...first.filter((letter) => /\p{Ll}|\p{Lo}/u.test(letter)), ...first])].slice(0, MAX_COMMON);
  const plain = within(LOWER_CASE);
  return {
    common: [...new Set([...within(ALL_TEXT.common), ...(plain.length > 0 ? [] : own)])],
    plain: plain.length > 0 ? plain : own,
    notable: [...new Set([...within(ALL_TEXT.notable), ...(characters.size < CharSet.all.size / 2 ? first : [])])],
    kinds: () => within(strata()),
    rest: ALL_TEXT.rest.map((group) => () => within(group())),
    wordOf: (text) => ([...text].every((letter) => characters.has(letter.codePointAt(0)!)) ? text : undefined),
    textOf: (word) => word,
  };
}

/** The letters of an alphabet or, without one, every Unicode scalar value. */
export function lettersOf(alphabet?: Alphabet): Letters {
  if (!alphabet) return ALL_TEXT;
  if (alphabet.hasClasses) return lettersWithin(alphabet.characters);
  const plain = LOWER_CASE.flatMap((symbol) => alphabet.letterOf(symbol) ?? []);
  return {
    common: alphabet.letters,
    plain: plain.length > 0 ? plain : alphabet.letters,
    notable: [],
    kinds: () => [],
    rest: [],
    wordOf: (text) => alphabet.tryParse(text),
    textOf: (word) => alphabet.format(word),
  };
}
