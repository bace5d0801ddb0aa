import { InputError } from "@fstlearn/algebra";
import type { BlackBox, Budget, Clues, StringFunction, Survey } from "@fstlearn/contracts";
import { mergeClues, NO_CLUES } from "@fstlearn/inputs";
import type { Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import { boxOf, bytesOf, replyOf, teacherOf } from "./black-boxes.js";
import { AnswerCache } from "./cache.js";
import type { TestingOptions } from "./options.js";

/** A black box with the one cache of its answers, which searching and learning share. */
export class CachedBox {
  /** Its answers, by word. Over characters a word is the text itself, so it serves any such alphabet. */
  readonly cache: AnswerCache<Multiset>;
  private readonly box: BlackBox;
  private readonly format: (word: Word) => string;

  constructor(
    target: StringFunction | BlackBox,
    /** The input symbols. Without it, inputs may be any text. */
    private readonly alphabet: Alphabet | undefined,
    budget: Budget,
    /** Whether an exception is an answer, with no outputs, rather than the end of the run. */
    keepsExceptions = false,
  ) {
    if (typeof target !== "function" && typeof target?.ask !== "function") {
      throw new InputError("the target must be a function, a black box with an ask method, or a Transducer");
    }
    const box = (this.box = boxOf(target));
    this.format = (word) => alphabet?.format(word) ?? word;
    const asked = keepsExceptions && box.reply ? ({ ask: (inputs) => box.reply!(inputs) } as BlackBox) : box;
    const teacher = teacherOf(asked, { format: this.format }, budget.limits.maxOutputs);
    this.cache = new AnswerCache(teacher, { budget, bytesOf });
  }

  /** Asks again, and throws if an answer has changed. */
  async confirm(words: readonly Word[]): Promise<void> {
    await this.box.confirm?.(words.map(this.format), (await this.cache.test(words)).map(replyOf));
  }

  /** Names words that a verdict rests on. */
  async relyOn(words: readonly Word[]): Promise<void> {
    await this.box.relyOn?.(words.map(this.format));
  }

  /** What the code tells: by watching it run, and by reading `hints`. Empty hints turn both off. */
  async survey({ hints, seed = 1, examples = [], tests = Infinity }: TestingOptions): Promise<Survey | undefined> {
    if (hints === "") return undefined;
    const { symbols, separator } = this.alphabet ?? {};
    const maxInputs = Math.min(tests, this.cache.budget.limits.maxQueries);
    const watched = await this.box.survey?.({ seed, examples, maxInputs, alphabet: symbols && { symbols, separator } });
    if (hints === undefined) return watched;
    const read: Clues = (await import("@fstlearn/watch")).cluesInText(hints);
    return { isSealed: false, ...watched, clues: mergeClues(watched?.clues ?? NO_CLUES, read) };
  }
}
