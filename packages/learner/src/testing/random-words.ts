import type { Random } from "@fstlearn/algebra";
import { firstLetter, type Word } from "@fstlearn/words";
import type { Landmarks } from "../contracts.js";

const MAX_ECHOES = 256;
const MIDDLE_LENGTHS = [1, 2, 2, 2, 3, 3, 4, 5, 6, 7];

/** Draws test inputs where states hide: around known ones, in splices of telling words, and in long repeats. */
export class RandomWords {
  private readonly prefixes: readonly Word[];
  private readonly suffixes: readonly Word[];
  /** The letters of the landmarks. In a large alphabet, most others behave alike. */
  private readonly tellingLetters: readonly Word[];
  /** Some outputs of the target that are inputs too: an escaper's are what its decoder cares about. */
  private readonly echoes: Word[] = [];
  private letters: readonly Word[];

  constructor(
    private readonly random: Random,
    private readonly alphabet: readonly Word[],
    { prefixes, suffixes }: Landmarks,
    /** Lists of words worth splicing, each drawn from equally often. */
    private readonly pools: readonly (readonly Word[])[],
  ) {
    this.prefixes = ["", ...prefixes];
    this.suffixes = ["", ...suffixes];
    this.tellingLetters = [...new Set([...prefixes, ...suffixes].join(""))];
    this.letters = alphabet;
    this.pools = [this.prefixes, this.suffixes, this.echoes, ...pools];
  }

  addEcho(word: Word): void {
    this.echoes[this.echoes.length < MAX_ECHOES ? this.echoes.length : this.random.below(MAX_ECHOES)] = word;
  }

  /** A word whose part outside the landmarks has about `reach` letters at most. */
  next(reach: number): Word {
    const { random } = this;
    const focus = random.below(4);
    if (focus === 0) this.letters = this.fewLetters();
    else this.letters = focus === 1 && this.tellingLetters.length > 1 ? this.tellingLetters : this.alphabet;

    const kind = random.below(32);
    if (kind < 14) return this.prefix() + this.word(Math.min(reach, random.pick(MIDDLE_LENGTHS))) + this.suffix();
    if (kind < 20) return this.word(1 + random.below(Math.min(reach, 24)));
    if (kind < 30) return this.mutated(this.splice(reach));
    return this.prefix() + this.repeat(reach) + (kind === 30 ? "" : this.repeat(reach >> 1)) + this.suffix();
  }

  private fewLetters(): Word[] {
    const letters: Word[] = [];
    for (let count = 2 + this.random.below(3); count > 0; count--) letters.push(this.random.pick(this.alphabet));
    return letters;
  }

  /** The newest states have been tested least, and are often the rarest. */
  private prefix(): Word {
    const { random, prefixes } = this;
    const among = random.below(2) === 0 ? prefixes.length : 1 + random.below(prefixes.length);
    return prefixes[prefixes.length - 1 - random.below(among)];
  }

  private suffix(): Word {
    return this.random.below(3) === 0 ? "" : this.random.pick(this.suffixes);
  }

  private word(length: number): Word {
    let word = "";
    for (let i = 0; i < length; i++) word += this.random.pick(this.letters);
    return word;
  }

  private piece(): Word {
    const pool = this.random.pick(this.pools);
    return pool.length > 0 ? this.random.pick(pool) : this.word(1 + this.random.below(3));
  }

  private splice(reach: number): Word {
    let word = this.piece();
    for (let more = this.random.below(4); more > 0 && word.length < reach; more--) word += this.piece();
    return word;
  }

  private mutated(word: Word): Word {
    const { random } = this;
    for (let edits = random.below(4); edits > 0; edits--) {
      // Deletes, inserts or replaces one letter, and never half of a surrogate pair.
      const edit = random.below(4);
      let at = random.below(word.length + 1);
      if (at > 0 && word.codePointAt(at - 1)! > 0xffff) at--;
      const removed = edit === 1 || at === word.length ? 0 : firstLetter(word.slice(at, at + 2)).length;
      word = word.slice(0, at) + (edit === 0 ? "" : random.pick(this.letters)) + word.slice(at + removed);
    }
    return word;
  }

  private repeat(reach: number): Word {
    const { random } = this;
    const unit = (random.below(4) === 0 && this.piece()) || this.word(1 + random.below(1 + random.below(3)));
    return this.word(random.below(3)) + unit.repeat(random.below(1 + reach / unit.length)) + this.word(random.below(3));
  }
}
