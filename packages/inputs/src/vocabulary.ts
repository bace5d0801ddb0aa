import type { Random } from "@fstlearn/algebra";
import type { Clues } from "@fstlearn/contracts";
import type { Word } from "@fstlearn/words";
import type { Letters } from "./letters.js";
import { Matcher } from "./matches.js";

/** A longer string is a message or a table of characters, and not something that an input would hold whole. */
const MAX_TOKEN_LENGTH = 100;
/** Each of these is tried by itself, so they are capped near what one run can ask. */
const MAX_ENTRIES = 50_000;
const MAX_MATCHES = 20_000;
/** So many matches of each pattern count as tokens. More would let one long list crowd out the other patterns. */
const TOKENS_PER_PATTERN = 6;
/** The literals of the code itself come before those of its tables, and most code has no more than this. */
const LITERALS_AS_TOKENS = 48;
/** Smaller numbers are mostly indices, and short inputs are covered anyway. */
const LEAST_NUMBER = 9;
/** A larger number is taken for a length only where it is used as one. */
const MAX_GUESSED_LENGTH = 5000;

const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Clues, turned into words of the letters at hand. What cannot be spelled with them is dropped. */
export class Vocabulary {
  /** The needles, and a few matches of each pattern. */
  readonly tokens: readonly Word[];
  /** Matches and near misses that cover every pattern. */
  readonly matches: readonly Word[];
  /** What tables hold. */
  readonly entries: readonly Word[];
  /** The letters that the code names, as such or by their codes. */
  readonly mentioned: readonly Word[];
  /** What patterns put around a name. */
  readonly frames: readonly (readonly [before: Word, after: Word])[];
  /** The lengths at which something may change, shortest first. */
  readonly lengths: readonly number[];
  /** For each branch to aim at, the words in the conditions around it. */
  readonly guards: readonly (readonly Word[])[];
  private readonly matchers: readonly Matcher[];

  constructor(
    clues: Clues,
    private readonly letters: Letters,
    private readonly random: Random,
  ) {
    const pool = [...letters.common, ...letters.notable].map(letters.textOf);
    // Half of a surrogate pair may be joined by the other half.
    const isUsable = (character: string): boolean => letters.rest.length > 0 || pool.includes(character);
    const matchers = clues.patterns.flatMap((pattern) => Matcher.of(pattern, pool, isUsable, random) ?? []);
    this.matchers = matchers;
    const drawn = matchers.flatMap((matcher) => Array.from({ length: TOKENS_PER_PATTERN }, () => matcher.draw()));
    this.tokens = this.spell([...clues.needles, ...drawn, ...clues.literals.slice(0, LITERALS_AS_TOKENS)]);
    this.matches = this.spell(takeInTurn(matchers.map((matcher) => matcher.cover())), Infinity);
    this.entries = this.spell([...clues.entries, ...clues.literals]).slice(0, MAX_ENTRIES);
    this.guards = clues.guards.map((needles) => needles.flatMap((text) => letters.wordOf(text) || []));

    const numbers = clues.numbers.filter((number) => number >= LEAST_NUMBER);
    const coded = numbers.flatMap((code) =>
      code < 0x10ffff ? [...String.fromCodePoint(code - 1, code, code + 1)] : [],
    );
    const named = matchers.flatMap(({ characters }) => [...characters]);
    this.mentioned = this.spell([...clues.needles.join(""), ...named, ...coded]);
    this.frames = matchers
      .flatMap((matcher) => matcher.frames())
      .map((frame) => frame.map(letters.wordOf))
      .filter((frame): frame is [Word, Word] => !frame.includes(undefined) && frame.join("") !== "");
    this.lengths = unique([
      ...[...clues.lengths, ...matchers.flatMap(({ bounds }) => bounds)].filter((length) => length >= LEAST_NUMBER),
      ...numbers.filter((number) => number <= MAX_GUESSED_LENGTH),
    ]).sort((a, b) => a - b);
  }

  /** A new match of one of the patterns, if there is one that can be spelled. */
  match(): Word | undefined {
    return this.matchers.length > 0 ? this.letters.wordOf(this.random.pick(this.matchers).draw()) : undefined;
  }

  private spell(texts: readonly string[], maxLength = MAX_TOKEN_LENGTH): Word[] {
    return unique(texts.flatMap((text) => (text.length <= maxLength && this.letters.wordOf(text)) || []));
  }
}

/** One text from each list in turn, so that a long list does not use up the room of the others. */
function takeInTurn(lists: Iterator<string>[]): string[] {
  const texts: string[] = [];
  while (lists.length > 0 && texts.length < MAX_MATCHES) {
    lists = lists.filter((list) => {
      const next = list.next();
      return !next.done && texts.push(next.value);
    });
  }
  return texts;
}
