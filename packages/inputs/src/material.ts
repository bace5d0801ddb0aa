import { seededRandom, type Random } from "@fstlearn/algebra";
import type { Clues } from "@fstlearn/contracts";
import type { Alphabet, Word } from "@fstlearn/words";
import { NO_CLUES } from "./clues.js";
import { lettersOf, type Letters } from "./letters.js";
import { COMMON_SYNTAX } from "./syntax.js";
import { Vocabulary } from "./vocabulary.js";

/** What inputs are made from. */
export interface FinderOptions {
  /** The input symbols. Without it, inputs range over all of Unicode. */
  readonly alphabet?: Alphabet;
  /** Whether the caller asks every single character itself. */
  readonly isSwept?: boolean;
  /** Seeds every random choice. The default is 1. */
  readonly seed?: number;
  /** Inputs that matter, as text. Those that the alphabet cannot spell are ignored. */
  readonly examples?: readonly string[];
  /** What the function's code looks for. */
  readonly clues?: Clues;
  /** Those of the clues that deserve the most tests. */
  readonly favoured?: Clues;
}

/** The words that reach the states of a machine, and those that tell the states apart. */
export interface StateWords {
  /** Words that reach the states, oldest state first. */
  readonly prefixes: readonly Word[];
  /** Words that tell the states apart. */
  readonly suffixes: readonly Word[];
}

/** A longer example is cut into pieces for splicing. Otherwise each test made from it would cost as much as it does. */
const MAX_PIECE_LENGTH = 80;
/** Enough for variety. Past it, a new word replaces an old one. */
const MAX_POOL_SIZE = 1024;

const PIECE = new RegExp(`[^]{1,${MAX_PIECE_LENGTH}}`, "gu");

/** What all sources draw on: letters, pools of words, and ways to pick from them. */
export class Material {
  /** The one stream of random choices. */
  readonly random: Random;
  /** The letters. */
  readonly letters: Letters;
  /** What the code looks for. */
  readonly code: Vocabulary;
  /** The part of it that deserves the most tests. */
  readonly favoured: Vocabulary;
  /** The common syntax that can be spelled. */
  readonly syntax: readonly Word[];
  /** The examples, and the inputs that reached new code. */
  readonly known: readonly Word[];
  /** Pieces of those, and of the inputs that refuted a hypothesis. */
  readonly telling: Word[] = [];
  /** Short inputs that the function rewrites to something shorter. It treats them as one unit. */
  readonly units: Word[] = [];
  /** Outputs that are inputs too: an escaper's are what its decoder cares about. */
  readonly echoes: Word[] = [];
  /** The states of the hypothesis under test. */
  states: StateWords = { prefixes: [], suffixes: [] };
  /** About how long a word may be now. */
  reach = 0;
  private readonly pools: readonly (readonly Word[])[];
  private readonly letterPools: readonly (readonly Word[])[];
  private readonly vowels: readonly Word[];

  constructor({ alphabet, seed = 1, examples = [], clues = NO_CLUES, favoured = NO_CLUES }: FinderOptions) {
    const [random, letters] = [seededRandom(seed), lettersOf(alphabet)];
    const spell = (texts: readonly string[]): Word[] => texts.flatMap((text) => letters.wordOf(text) ?? []);
    [this.random, this.letters] = [random, letters];
    this.code = new Vocabulary(clues, letters, random);
    this.favoured = new Vocabulary(favoured, letters, random);
    this.syntax = spell(COMMON_SYNTAX);
    this.known = spell([...examples, ...clues.inputs]);
    for (const word of this.known) this.keep(word);

    const { tokens, matches, entries, mentioned } = this.code;
    const changed = [this.favoured.tokens, this.favoured.matches, this.favoured.entries];
    // A pool that is listed twice is drawn from twice as often.
    this.pools = [tokens, tokens, tokens, matches, entries, mentioned, this.syntax, ...changed]
      .filter((pool) => pool.length > 0)
      .concat([this.telling, this.units, this.echoes]);
    const { common, plain, notable } = letters;
    this.letterPools = [common, common, plain, mentioned, mentioned, notable, this.favoured.mentioned].filter(
      (pool) => pool.length > 0,
    );
    const vowels = spell([..."aeiouy"]);
    this.vowels = vowels.length > 0 ? vowels : plain;
  }

  /** Marks a word as one that matters, to be spliced and mutated. */
  keep(word: Word): void {
    for (const piece of word.match(PIECE) ?? []) this.add(this.telling, piece);
  }

  /** Adds a word to a pool of bounded size. */
  add(pool: Word[], word: Word): void {
    pool[pool.length < MAX_POOL_SIZE ? pool.length : this.random.below(MAX_POOL_SIZE)] = word;
  }

  /** True once in `odds` times. */
  oneIn(odds: number): boolean {
    return this.random.below(odds) === 0;
  }

  /** A letter, likelier if the code names it. */
  letter(): Word {
    return this.random.pick(this.random.pick(this.letterPools));
  }

  /** So many of the given words, one after another. */
  join(count: number, words: readonly Word[] = this.random.pick(this.letterPools)): Word {
    let word = "";
    for (let i = 0; i < count; i++) word += this.random.pick(words);
    return word;
  }

  /** A word that could be pronounced. Rules for natural language often ask for a vowel or a syllable or two. */
  stem(): Word {
    const { random, vowels, letters } = this;
    let word = "";
    for (let left = 1 + random.below(6), isVowel = this.oneIn(3); left > 0; left--, isVowel = !isVowel) {
      word += random.pick(isVowel ? vowels : letters.plain);
    }
    return word;
  }

  /** Something that may mean something to the function, or else a few letters. */
  piece(): Word {
    const { random } = this;
    const choice = random.below(8);
    if (choice === 0) return this.letter();
    if (choice === 1) return (this.oneIn(2) ? this.favoured.match() : undefined) ?? this.code.match() ?? this.stem();
    const pool = random.pick(this.pools);
    return pool.length > 0 ? random.pick(pool) : this.join(1 + random.below(3));
  }

  /** A position in a word that is not inside a surrogate pair. */
  position(word: Word): number {
    const at = this.random.below(word.length + 1);
    return at > 0 && word.codePointAt(at - 1)! > 0xffff ? at - 1 : at;
  }

  /** The word in upper case, in lower case, or with the case of one letter changed, if that can be spelled. */
  recase(word: Word): Word {
    const text = this.letters.textOf(word);
    const at = this.oneIn(2) ? 0 : this.position(text);
    const flipped = text.slice(at).replace(/^./u, (c) => (c === c.toUpperCase() ? c.toLowerCase() : c.toUpperCase()));
    const cases = [text.toUpperCase(), text.toLowerCase(), text.slice(0, at) + flipped];
    return this.letters.wordOf(cases[Math.min(2, this.random.below(4))]) ?? word;
  }
}
