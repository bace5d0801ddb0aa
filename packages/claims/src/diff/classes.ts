// Which other characters make two functions differ in the same way.
import { packs, type Letters } from "@fstlearn/inputs";
import { commonPrefix, reverseWord, type Word } from "@fstlearn/words";
import { differ, type Value } from "../side.js";

/** Gives both functions' values for each word. */
export type AskBoth = (words: readonly Word[]) => Promise<(readonly [left: Value, right: Value])[]>;

/** Listing one character takes a query, so a class of more is cut short. */
const MAX_MEMBERS = 5000;
/** Characters are tried so many packs at a time. */
const PACKS_PER_BATCH = 128;

/** What each side does where they differ: throws, has no output, writes nothing, copies the letter, or writes more. */
export function symptomOf([left, right]: readonly [Value, Value], letter: Word): string | undefined {
  if (!differ(left, right)) return undefined;
  const own = (side: Value, other: Value): string | undefined =>
    side.find(({ word }) => !other.some((term) => term.word === word))?.word;
  let texts = [own(left, right), own(right, left)];
  for (let end = 0; end < 2 && !texts.includes(undefined); end++) {
    const { length } = commonPrefix(texts[0]!, texts[1]!);
    texts = texts.map((text) => reverseWord(text!.slice(length)));
  }
  const copies = [left, right].map((value) => value[0]?.word.includes(letter));
  const kinds = texts.map((text, i) =>
    text === undefined ? "none" : copies[i] ? "copies" : text ? "writes" : "drops",
  );
  return [left.error === undefined, right.error === undefined, ...kinds].join();
}

/** One position of an input on which two functions differ. */
export class Slot {
  /** The letters that make them differ alike there. */
  readonly members = new Set<Word>();
  /** Whether every letter has been tried. */
  isComplete = false;
  private readonly before: Word;
  private readonly after: Word;
  private readonly letter: Word;

  constructor(
    letters: readonly Word[],
    readonly at: number,
    private readonly ask: AskBoth,
  ) {
    [this.before, this.letter, this.after] = [
      letters.slice(0, at).join(""),
      letters[at],
      letters.slice(at + 1).join(""),
    ];
    this.members.add(this.letter);
  }

  /** Tries each of these letters in the position, and gives those that are not members. */
  async try(letters: readonly Word[]): Promise<Word[]> {
    const [own, ...values] = await this.ask([this.letter, ...letters].map((letter) => this.with(letter)));
    const symptom = symptomOf(own, this.letter);
    letters.forEach((letter, i) => symptomOf(values[i], letter) === symptom && this.members.add(letter));
    return letters.filter((_, i) => !differ(...values[i]));
  }

  /** Tries all other letters, many to a query, provided that a known member shows among many that are `neutral`. */
  async sweep({ rest }: Letters, neutral: readonly Word[]): Promise<void> {
    const packed = (pack: readonly Word[]): Word => pack.map((letter) => this.with(letter)).join("");
    const [filler = []] = packs(neutral);
    const [plain, planted] = await this.ask([packed(filler), packed([...filler, this.letter, ...filler.slice(0, 1)])]);
    if (rest.length > 0 && (differ(...plain) || !differ(...planted))) return;
    // Nearly a million code points are unassigned or private. They are tried only if one of them is a member.
    const hasUnassigned = [...this.members].some((letter) => /[\p{Cn}\p{Co}]/u.test(letter));
    for (const group of hasUnassigned ? rest : rest.slice(0, 1)) {
      for (const batch of packs(packs(group()), PACKS_PER_BATCH)) {
        const values = await this.ask(batch.map(packed));
        await this.try(batch.filter((_, i) => differ(...values[i])).flat());
        if (this.members.size > MAX_MEMBERS) return;
      }
    }
    this.isComplete = true;
  }

  private with(letter: Word): Word {
    return this.before + letter + this.after;
  }
}
