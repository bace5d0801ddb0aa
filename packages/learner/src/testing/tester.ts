import { seededRandom, type Random } from "@fstlearn/algebra";
import type { Automaton } from "@fstlearn/automata";
import { alongside } from "@fstlearn/contracts";
import { compareWords, type Word } from "@fstlearn/words";
import type { AnswerCache } from "../cache.js";
import type { Assessment, Coverage, Landmarks } from "../contracts.js";
import { TestPlan } from "./plan.js";
import { RandomWords } from "./random-words.js";

/** Why a prediction is wanted: for a word that any other could replace, for one in a claim, or to check an answer. */
export type Need<T> = "optional" | "planned" | { readonly held: T };

/** How a {@link Tester} tests. */
export interface TesterOptions<T, Model> {
  /** How many new inputs a hypothesis must pass. The default is 100,000, or more if states were hard to find. */
  readonly tests?: number;
  /** Seeds the choice of inputs. The default is 1. */
  readonly seed?: number;
  /** Inputs to test first, and to mutate. */
  readonly examples?: readonly Word[];
  /** Fragments that may matter to the target, to be tested and spliced into inputs. */
  readonly hints?: readonly Word[];
  /** The hypothesis' value on a word, or `undefined` if that is a flood. By default it is evaluated in full. */
  readonly predict?: (hypothesis: Model, word: Word, need: Need<T>) => T | undefined;
  /** Whether a hypothesis needs fewer tests than usual. */
  readonly isSimple?: (hypothesis: Model) => boolean;
  /** An equal machine that runs faster. It is asked for only once a hypothesis has held up for a while. */
  readonly streamline?: (hypothesis: Model) => Model;
  /** An input made from one of the target's answers, if there is one. */
  readonly echo?: (value: T) => Word | undefined;
}

interface Batch<T> {
  readonly words: readonly Word[];
  readonly predicted: readonly T[];
}

const MAX_COUNTEREXAMPLES = 64;
const ANSWERS_PER_ECHO = 16;
const MIN_STREAMLINED = 900;
const STREAMLINE_FACTOR = 8;

const TESTS = { ifSimple: 20_000, usual: 100_000, perArc: 200, perTestSoFar: 10, most: 1_000_000 };

/**
 * Where a state took long to find, rarer ones are likely, so the budget is a multiple of the tests that the last find
 * took.
 */
function defaultTests({ states, alphabet }: Automaton<unknown>, isSimple: boolean, testsUntilLastFind: number): number {
  const least = isSimple ? TESTS.ifSimple : TESTS.usual;
  return Math.min(
    TESTS.most,
    Math.max(least, TESTS.perArc * states * alphabet.size, TESTS.perTestSoFar * testsUntilLastFind),
  );
}

/**
 * Equivalence by testing. Words get longer only while none fails, so a hypothesis that underrates an explosive target
 * is refuted before the target is asked anything long.
 */
export class Tester<T, Model extends Automaton<T>> {
  /** How many tests the current hypothesis has still to pass. */
  testsLeft = 0;
  private testsUntilLastFind = 0;
  private readonly random: Random;
  private readonly refutations = new Set<Word>();
  private readonly predict: NonNullable<TesterOptions<T, Model>["predict"]>;

  constructor(
    private readonly cache: AnswerCache<T>,
    private readonly options: TesterOptions<T, Model> = {},
  ) {
    this.random = seededRandom((options.seed ?? 1) + 2);
    this.predict = options.predict ?? ((hypothesis, word) => hypothesis.evaluate(word));
  }

  /** An `EquivalenceOracle`. A hypothesis passes only if it also agrees with every answer that the cache holds. */
  readonly assess = async (hypothesis: Model, landmarks: Landmarks): Promise<Assessment> => {
    const {
      examples = [],
      hints = [],
      tests = defaultTests(hypothesis, this.options.isSimple?.(hypothesis) ?? false, this.testsUntilLastFind),
    } = this.options;
    const { letters } = hypothesis.alphabet;
    const pools = [examples, hints, [...this.refutations]].filter((pool) => pool.length > 0);
    const randomWords = new RandomWords(this.random, letters, landmarks, pools);
    const plan = new TestPlan(tests, letters, landmarks, randomWords, hints);
    this.testsLeft = tests;

    const heldBefore = this.cache.size;
    const known = [...examples, ...this.refutations];
    const values = await this.cache.test(known);
    const wrong = known.filter((word, i) => !this.agrees(hypothesis, word, values[i]));
    await this.follow(plan, hypothesis, landmarks, wrong);
    if (wrong.length === 0) {
      const model = this.streamline(hypothesis);
      this.cache.forEach((word, value) => this.agrees(model, word, value) || wrong.push(word), heldBefore);
    }
    if (wrong.length === 0) return { verdict: "tested", coverage: this.coverage(plan, landmarks, letters) };

    const counterexamples = [...new Set(wrong)].sort(compareWords).slice(0, MAX_COUNTEREXAMPLES);
    for (const word of counterexamples) this.refutations.add(word);
    return { verdict: "refuted", counterexamples };
  };

  /** Runs the plan's batches, and adds the words that fail to `wrong`, until there are enough or the plan ends. */
  private async follow(plan: TestPlan, hypothesis: Model, landmarks: Landmarks, wrong: Word[]): Promise<void> {
    const tableSize = landmarks.prefixes.length * landmarks.suffixes.length * hypothesis.alphabet.size;
    // Building a hypothesis costs about as much as this many tests, so even a refuted one is tested that far.
    const worthwhile = tableSize / 8;
    const prepare = (): Batch<T> | undefined => {
      if (plan.finished) return undefined;
      const paysOff =
        wrong.length === 0 && plan.taken >= tableSize + MIN_STREAMLINED && plan.tests >= STREAMLINE_FACTOR * tableSize;
      return this.nextBatch(paysOff ? this.streamline(hypothesis) : hypothesis, plan);
    };
    const needsMore = (): boolean =>
      wrong.length === 0 || (wrong.length < MAX_COUNTEREXAMPLES && plan.taken < worthwhile);

    for (let batch = needsMore() ? prepare() : undefined; batch;) {
      // Once words grow no longer, the next batch does not wait for this one's verdict.
      const [values, ahead] = await alongside(this.cache.test(batch.words), plan.isAtFullReach ? prepare : undefined);
      const found = this.failures(hypothesis, batch, values, plan);
      if (wrong.length === 0 && found.length > 0) this.testsUntilLastFind = this.cache.testQueries;
      wrong.push(...found);
      this.testsLeft = Math.max(0, plan.tests - plan.taken);
      if (wrong.length === 0) plan.lengthen();
      else if (!needsMore() || batch.words.length === 0) return;
      batch = ahead ?? prepare();
    }
  }

  private streamline(hypothesis: Model): Model {
    return this.options.streamline?.(hypothesis) ?? hypothesis;
  }

  private agrees(hypothesis: Model, word: Word, value: T): boolean {
    this.cache.budget.checkpoint();
    const prediction = this.predict(hypothesis, word, { held: value });
    return prediction !== undefined && hypothesis.semiring.equals(prediction, value);
  }

  private nextBatch(hypothesis: Model, plan: TestPlan): Batch<T> {
    const { cache } = this;
    const words: Word[] = [];
    const predicted: T[] = [];
    plan.nextBatch((word, need) => {
      cache.budget.checkpoint();
      if (cache.has(word)) return "held";
      const prediction = this.predict(hypothesis, word, need);
      if (prediction === undefined) return "avoided";
      words.push(word);
      predicted.push(prediction);
      return "taken";
    });
    return { words, predicted };
  }

  /** The words on which the target's `values` are not as predicted. */
  private failures(hypothesis: Model, { words, predicted }: Batch<T>, values: readonly T[], plan: TestPlan): Word[] {
    for (let i = 0; i < values.length; i += ANSWERS_PER_ECHO) {
      const echo = this.options.echo?.(values[i]);
      if (echo && echo.length <= plan.reach) plan.randomWords.addEcho(echo);
    }
    return words.filter((_, i) => !hypothesis.semiring.equals(predicted[i], values[i]));
  }

  private coverage(
    { exhaustiveLength, middleLength }: TestPlan,
    { rank }: Landmarks,
    letters: readonly Word[],
  ): Coverage {
    const hasPairs = letters.some(({ length }) => length > 1);
    let [otherInputs, longestInput] = [0, 0];
    this.cache.forEach((word) => {
      const length = hasPairs ? [...word].length : word.length;
      if (length > exhaustiveLength) otherInputs++;
      longestInput = Math.max(longestInput, length);
    });
    const completeUpToRank = rank !== null && middleLength > 0 ? rank + middleLength - 1 : null;
    return { allUpToLength: exhaustiveLength, otherInputs, longestInput, completeUpToRank };
  }
}
