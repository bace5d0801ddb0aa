import { shrink, type Letters } from "@fstlearn/inputs";
import { commonPrefix, compareWords, reverseWord, type Word } from "@fstlearn/words";
import { differ, type Value } from "../side.js";
import { Slot, symptomOf, type AskBoth } from "./classes.js";

/** One cause of difference. */
export interface Kind {
  /** The shortest and plainest input that was found for it. */
  word: Word;
  values: readonly [left: Value, right: Value];
  /** The position whose letter matters most, with the others that will do there. */
  slot?: Slot;
  /** Where an input has this cause, as far as can be told. */
  pattern?: RegExp;
  /** Other inputs that begin and end as `word` does, and differ alike. */
  similar?: Word[];
}

/** In a longer input, it is a word or a length that matters, and not a letter. */
const MAX_GENERALIZED = 8;
/** Each takes some dozens of round trips. After so many, the rest are taken for the kinds that are known. */
const MAX_SHRINKS = 48;
/** Of the inputs that differ, only the shortest are looked into. */
const MAX_EXAMINED = 2000;

/** Two inputs are of one family if their ends share so many letters, and this much of the longer. */
const FAMILY = { letters: 3, share: 0.4, longest: 100 };

const escaped = (letters: Iterable<Word>): string =>
  Array.from(letters, (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`).join("");

/**
 * Groups differences by cause. An input is shrunk, and then varied to see which letters and surroundings matter. Another
 * input has the same cause if the functions agree once all that looks like the first is cut out of it.
 */
export class Kinds {
  /** The kinds so far. Each is here before it has been generalised, in case time runs out. */
  readonly kinds: Kind[] = [];
  private shrinks = 0;

  constructor(
    private readonly ask: AskBoth,
    private readonly letters: Letters,
    private readonly most: number,
  ) {}

  /** Whether one kind more than is wanted has been seen. */
  get hasMore(): boolean {
    return this.kinds.length > this.most;
  }

  /** Sorts in some inputs on which the functions differ. */
  async add(words: readonly Word[]): Promise<void> {
    const differs = async (words: readonly Word[]): Promise<boolean[]> =>
      (await this.ask(words)).map((values) => differ(...values));
    let open = words.toSorted(compareWords).slice(0, MAX_EXAMINED);
    while (!this.hasMore && this.shrinks < MAX_SHRINKS) {
      const cut = [...new Set(open.map((word) => this.withoutKnown(word)))].filter((word) => !this.isKnown(word));
      const verdicts = await differs(cut);
      open = cut.filter((_, i) => verdicts[i]).sort(compareWords);
      if (open.length === 0) return;
      this.shrinks++;
      const word = await shrink(open.shift()!, differs, this.letters);
      if (this.isKnown(word)) continue;
      const kind: Kind = { word, values: (await this.ask([word]))[0] };
      if (this.kinds.some((known) => takeIn(known, kind))) continue;
      this.kinds.push(kind);
      if (!this.hasMore) await this.generalize(kind, differs);
    }
  }

  private isKnown(word: Word): boolean {
    return this.kinds.some((kind) => kind.word === word || kind.pattern?.test(word));
  }

  private withoutKnown(word: Word): Word {
    for (let before; before !== word;) {
      before = word;
      for (const { pattern } of this.kinds) word = word.replace(new RegExp(pattern!, "gu"), "");
    }
    return word;
  }

  private async generalize(kind: Kind, differs: (words: readonly Word[]) => Promise<boolean[]>): Promise<void> {
    const { common, notable, plain, kinds } = this.letters;
    const letters = [...kind.word];
    const [mayFollow, mayPrecede] = await differs([plain[0] + kind.word, kind.word + plain[0]]);
    const setPattern = (classes: readonly Iterable<Word>[]): void => {
      const body = classes.map((members) => `[${escaped(members)}]`).join("");
      kind.pattern = new RegExp(`${mayFollow ? "" : "^"}${body}${mayPrecede ? "" : "$"}`, "u");
    };
    if (letters.length > MAX_GENERALIZED) return void (kind.pattern = longPattern(letters, mayPrecede));

    const slots = letters.map((_, at) => new Slot(letters, at, this.ask));
    const neutral = [];
    for (const slot of slots) neutral.push(await slot.try([...common, ...notable, ...kinds()]));
    const [slot] = slots.toSorted((a, b) => a.members.size - b.members.size);
    kind.slot = slot;
    if (slot) {
      // A rule for a few ASCII characters in some context is rarely for others too, and a sweep is costly.
      const isWorthSweeping = letters.length === 1 || [...slot.members].some((letter) => letter > "\x7f");
      if (isWorthSweeping || this.letters.rest.length === 0) await slot.sweep(this.letters, neutral[slot.at]);
    }
    setPattern(slots.map(({ members }) => members));
    // Shrinking knows the plain letters of ASCII. Of any others, the first stands for its class.
    if (!slot || letters[slot.at] <= "\x7f") return;
    const word = letters.with(slot.at, [...slot.members].sort(compareWords)[0]).join("");
    [kind.word, kind.values] = [word, (await this.ask([word]))[0]];
  }
}

/** Counts `other` as `known` with another word in its middle, if it looks so. A table of names makes many such. */
function takeIn(known: Kind, other: Kind): boolean {
  const before = commonPrefix(known.word, other.word);
  const after = reverseWord(
    commonPrefix(...([known, other].map(({ word }) => reverseWord(word.slice(before.length))) as [Word, Word])),
  );
  const [shared, longest] = [before.length + after.length, Math.max(known.word.length, other.word.length)];
  if (shared < Math.max(FAMILY.letters, FAMILY.share * longest) || longest > FAMILY.longest) return false;
  if (symptomOf(known.values, "") !== symptomOf(other.values, "")) return false;
  const literal = (word: Word): string => `(?:${escaped(word)})`;
  const middle =
    before && after
      ? `[^]{0,${longest - shared}}?`
      : literal(other.word.slice(before.length, other.word.length - after.length));
  known.pattern = new RegExp(`${known.pattern!.source}|${literal(before)}${middle}${literal(after)}`, "u");
  (known.similar ??= []).push(other.word);
  return true;
}

/** A long input that is one letter repeated stands for every input so long. Any other stands for itself. */
function longPattern(letters: readonly Word[], isOpenEnded: boolean): RegExp {
  const isLength = isOpenEnded && new Set(letters.slice(1, -1)).size === 1;
  return new RegExp(isLength || letters.length > 1000 ? `[^]{${letters.length},}` : escaped(letters), "u");
}
