import { LimitError } from "@fstlearn/algebra";
import { unansweredInput, type Clues, type CodeCoverage } from "@fstlearn/contracts";
import { askLongInputs, Finder, mergeClues, unsharedClues, usableClues, type Letters } from "@fstlearn/inputs";
import type { Guidance, LearnOptions } from "@fstlearn/learner";
import type { Alphabet, Word } from "@fstlearn/words";
import type { Side } from "./side.js";

/** What a search on the functions themselves tried. */
export interface SearchEvidence {
  /** How many different inputs. */
  readonly inputs: number;
  /** The length of the longest. */
  readonly longestInput: number;
  /** The symbols of the inputs. Without it, they were drawn from all of Unicode. */
  readonly alphabet?: Alphabet;
  /** On how many of them the first function raised an exception. */
  readonly exceptions: number;
  /** The length of an input that a function failed to answer, though it answers shorter ones. */
  readonly unansweredLength?: number;
  /** For each function, how much of its code was reached: null if it was not watched, and nothing for a machine. */
  readonly code: readonly (CodeCoverage | null | undefined)[];
}

/** Asks about some texts, and tells for each whether it shows a fault. */
export type Question = (inputs: readonly string[]) => Promise<readonly boolean[]>;

/** About a second for a quick function. */
const DEFAULT_TESTS = 100_000;
/** Batches double, so that an easy fault shows at once and a long search hides its round trips. */
const BATCH = { least: 4, first: 16, most: 4096 };
/** So many inputs are tried before the code is watched, which takes a moment. Each is a single character. */
const BLIND_INPUTS = 112;
/** A function is slow if a query takes this long. It is then asked a slice of a batch at a time. */
const SLOW_MILLISECONDS_PER_QUERY = 2;
const MILLISECONDS_PER_SLICE = 100;
/** The search goes on past so many inputs on which a function breaks down, in case another shows a fault. */
const MAX_BREAKDOWNS = 3;

/** Looks for inputs that show a fault in real functions, the likeliest first. */
export class Search {
  /** What is known of the code, once it has been watched. */
  guidance: Guidance = {};
  /** The first breakdown of a function on an input. It matters only if no fault is found. */
  breakdown: Error | undefined;
  private finder: Finder;
  private readonly asked = new Set<Word>();
  private code: SearchEvidence["code"] | undefined;
  private readonly counts = { inputs: 0, longestInput: 0, exceptions: 0, breakdowns: 0, milliseconds: 0 };
  private unansweredLength: number | undefined;
  private size = BATCH.first;
  private isDry = false;
  /** The time for a query in the quickest batch so far. The others may have waited for a process to start. */
  private fastestMilliseconds = Infinity;

  constructor(
    private readonly sides: readonly Side[],
    private readonly alphabet: Alphabet | undefined,
    private readonly options: LearnOptions,
    private readonly question: Question,
    /** Clues that come of the question itself. */
    private readonly ownClues: Partial<Clues> = {},
  ) {
    this.finder = new Finder({ alphabet, seed: options.seed, examples: options.examples });
  }

  get letters(): Letters {
    return this.finder.material.letters;
  }

  get isSlow(): boolean {
    return this.fastestMilliseconds > SLOW_MILLISECONDS_PER_QUERY;
  }

  get evidence(): SearchEvidence {
    const { alphabet, unansweredLength, code = this.sides.map(({ box }) => box && null) } = this;
    const { inputs, longestInput, exceptions } = this.counts;
    return { inputs, longestInput, alphabet, exceptions, unansweredLength, code };
  }

  /** How much of a side's code was reached, with the clues of all sides. */
  guidanceFor(side: Side): Guidance {
    return { ...this.guidance, coverage: this.code?.[this.sides.indexOf(side)] ?? undefined };
  }

  /** Searches until some inputs show a fault, or the planned tests are done. It can be called again after a find. */
  async run(): Promise<readonly Word[]> {
    const { tests } = this.options;
    let found = await this.more((tests ?? DEFAULT_TESTS) - this.asked.size);
    while (found.length === 0 && tests === undefined && this.finder.hasListedInputs) {
      found = await this.askBatch(this.finder.batch(BATCH.most, this.isNew, true));
    }
    if (found.length > 0 || this.finder.isExplosive) return found;
    const long = await askLongInputs(this.finder.material, (words) => this.ask(words));
    this.unansweredLength = long.unansweredLength;
    return long.found;
  }

  /** Tries up to `count` more inputs, and stops at the first batch in which some show a fault. */
  async more(count: number): Promise<readonly Word[]> {
    for (const goal = this.asked.size + count; this.asked.size < goal && !this.isDry;) {
      if (!this.code && this.asked.size >= Math.min(BLIND_INPUTS, goal / 8)) await this.watch();
      const size = Math.min(this.size, goal - this.asked.size);
      const words = this.finder.batch(size, this.isNew);
      this.isDry = words.length === 0 && this.finder.isAtFullReach;
      this.size = Math.min(2 * this.size, BATCH.most);
      const found = await this.askBatch(words);
      if (found.length > 0) return found;
    }
    return [];
  }

  private readonly isNew = (word: Word): boolean => !this.asked.has(word);

  private async watch(): Promise<void> {
    const surveys = await Promise.all(this.sides.map((side) => side.survey(this.options)));
    const all = usableClues(surveys);
    const ofCode = all.filter((_, i) => this.sides[i].box);
    const changed = ofCode.length === 2 ? unsharedClues(ofCode[0], ofCode[1]) : {};
    this.guidance = { clues: mergeClues(...all, this.ownClues), favoured: mergeClues(changed, this.ownClues) };
    [this.finder, this.size] = [this.finder.withClues(this.guidance), 2 * BATCH.first];
    this.code = surveys.map((survey, i) => this.sides[i].box && (survey?.coverage ?? null));
  }

  private async askBatch(words: readonly Word[]): Promise<readonly Word[]> {
    for (const word of words) this.asked.add(word);
    for (let at = 0; at < words.length;) {
      const size = this.isSlow
        ? Math.max(BATCH.least, Math.ceil(MILLISECONDS_PER_SLICE / this.fastestMilliseconds))
        : Infinity;
      const found = await this.askPastBreakdowns(words.slice(at, (at += size)));
      if (found.length === 0) continue;
      for (const word of words.slice(at)) this.asked.delete(word);
      this.finder.putBack(words.slice(at));
      return found;
    }
    this.finder.lengthen();
    return [];
  }

  private async askPastBreakdowns(words: readonly Word[]): Promise<readonly Word[]> {
    try {
      return await this.ask(words);
    } catch (error) {
      const input = unansweredInput(error);
      const others = words.filter((word) => this.letters.textOf(word) !== input);
      if (others.length === words.length) throw error;
      this.breakdown ??= error as Error;
      // Each hang takes long to see.
      if (error instanceof LimitError || ++this.counts.breakdowns > MAX_BREAKDOWNS) throw this.breakdown;
      return this.askPastBreakdowns(others);
    }
  }

  private async ask(words: readonly Word[]): Promise<readonly Word[]> {
    const { counts, finder, sides } = this;
    const inputs = words.map(this.letters.textOf);
    const start = Date.now();
    const faults = await this.question(inputs);
    counts.milliseconds += Date.now() - start;
    if (words.length > 0)
      this.fastestMilliseconds = Math.min(this.fastestMilliseconds, (Date.now() - start) / words.length);
    counts.inputs += words.length;
    // These are held by now, or quick.
    const [first, second] = [await sides[0].answer(inputs), sides[1]?.machine ? await sides[1].answer(inputs) : []];
    words.forEach((word, i) => {
      const outputs = first[i].reduce((sum, { count }) => sum + (typeof count === "number" ? count : 1), 0);
      finder.observe(word, first[i][0]?.word, Math.max(outputs, second[i]?.length ?? 0));
      if (first[i].error !== undefined) counts.exceptions++;
      if (word.length > counts.longestInput) counts.longestInput = Math.max(counts.longestInput, [...word].length);
    });
    const testsLeft = Math.max(0, (this.options.tests ?? DEFAULT_TESTS) - counts.inputs);
    const secondsWaited = counts.milliseconds / 1000;
    this.options.onProgress?.({
      rank: null,
      states: 0,
      membershipQueries: 0,
      testQueries: counts.inputs,
      testsLeft,
      secondsWaited,
    });
    return words.filter((_, i) => faults[i]);
  }
}
