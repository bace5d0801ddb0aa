import { InputError } from "@fstlearn/algebra";
import { Budget, type Awaitable, type Teacher } from "@fstlearn/contracts";
import type { Word } from "@fstlearn/words";

/** How an {@link AnswerCache} accounts for its answers. */
export interface CacheOptions<T> {
  /** The limits to enforce. The default ones, unless given. */
  readonly budget?: Budget;
  /** Estimates the memory that an answer takes. */
  readonly bytesOf?: (value: T) => number;
}

/** Large enough to hide a round trip, and small enough for limits to be noticed soon. */
const MAX_BATCH = 16_384;
/** A slot in the map and in the array, and the header of the word. */
const BYTES_PER_ENTRY = 90;

/** Stands before a teacher: asks each word once, counts the queries, and enforces the limits. One call at a time. */
export class AnswerCache<T> implements Teacher<T> {
  /** The limits that it enforces. */
  readonly budget: Budget;
  /** How many distinct words the learner has asked. */
  membershipQueries = 0;
  /** Called after each batch that reached the teacher. The caller goes on when it has returned. */
  onBatch: ((areTests: boolean) => Awaitable<void>) | undefined;
  private readonly positions = new Map<Word, number>();
  private readonly values: T[] = [];
  private usedByLearner = new Uint8Array(1024);
  private bytes = 0;

  constructor(
    private readonly teacher: Teacher<T>,
    private readonly options: CacheOptions<T> = {},
  ) {
    this.budget = options.budget ?? new Budget();
  }

  /** How many distinct words were asked only to test a hypothesis. */
  get testQueries(): number {
    return this.values.length - this.membershipQueries;
  }

  /** Whether a word's answer is held. */
  has(word: Word): boolean {
    return this.positions.has(word);
  }

  /** A word's answer, if it is held. */
  peek(word: Word): T | undefined {
    return this.values[this.positions.get(word) ?? -1];
  }

  /** How many answers are held. */
  get size(): number {
    return this.values.length;
  }

  /** The words that are held, with their answers, in the order in which they were asked. */
  *entries(): Generator<[Word, T]> {
    for (const [word, position] of this.positions) yield [word, this.values[position]];
  }

  /** Answers membership queries. */
  async answer(words: readonly Word[]): Promise<T[]> {
    return (await this.locate(words, false)).map((position) => {
      this.membershipQueries += 1 - this.usedByLearner[position];
      this.usedByLearner[position] = 1;
      return this.values[position];
    });
  }

  /** Answers queries that only test a hypothesis. */
  async test(words: readonly Word[]): Promise<T[]> {
    return (await this.locate(words, true)).map((position) => this.values[position]);
  }

  private async locate(words: readonly Word[], areTests: boolean): Promise<number[]> {
    const { positions, values } = this;
    const held = values.length;
    const missing: Word[] = [];
    const located = words.map((word) => {
      let position = positions.get(word);
      if (position === undefined) positions.set(word, (position = held + missing.push(word) - 1));
      return position;
    });
    try {
      for (let start = 0; start < missing.length; start += MAX_BATCH)
        await this.fetch(missing.slice(start, start + MAX_BATCH), areTests);
    } finally {
      for (const unanswered of missing.slice(values.length - held)) positions.delete(unanswered);
    }
    if (missing.length > 0) await this.onBatch?.(areTests);
    return located;
  }

  private async fetch(words: readonly Word[], areTests: boolean): Promise<void> {
    const { budget, values, options } = this;
    const total = values.length + words.length;
    const answers = await budget.spend(words.length, total, areTests, () => this.teacher.answer(words));
    if (answers.length !== words.length) {
      throw new InputError(`the teacher gave ${answers.length} answers to ${words.length} queries`);
    }
    answers.forEach((value, i) => {
      values.push(value);
      this.bytes += BYTES_PER_ENTRY + words[i].length + (options.bytesOf?.(value) ?? 0);
    });
    if (total > this.usedByLearner.length) {
      const known = this.usedByLearner;
      (this.usedByLearner = new Uint8Array(2 * total)).set(known);
    }
    budget.checkMemory("answers", this.bytes);
  }
}
