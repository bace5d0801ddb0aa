// The two kinds of target: a black box, which can only be tested, and a machine, against which equality is proved.
import { InputError } from "@fstlearn/algebra";
import { compareTransducers, isDeterministic, removeSigns, Transducer, type SignRemoval } from "@fstlearn/automata";
import { Budget, DEFAULT_LIMITS, type BlackBox, type StringFunction, type Teacher } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import { Alphabet, quote, type Word } from "@fstlearn/words";
import { confirmFunction, teacherOf } from "./answers.js";
import { AnswerCache } from "./cache.js";
import type { EquivalenceOracle } from "./contracts.js";
import type { LearnOptions } from "./options.js";
import { deterministicOracle } from "./subsequential/index.js";
import { transducerTester } from "./testing/transducer-tests.js";

/** What can be learned. */
export type Target = StringFunction | BlackBox | Transducer;

/** A target, ready for a learner. */
export interface Subject {
  readonly alphabet: Alphabet;
  readonly outputAlphabet?: Alphabet;
  readonly cache: AnswerCache<Multiset>;
  readonly oracle: EquivalenceOracle<Transducer>;
  /** Remembers its last result. */
  readonly unsign: (hypothesis: Transducer) => SignRemoval;
  readonly testsLeft: () => number;
}

const DIFFERENCES_PER_ROUND = 64;

/** Objects and array slots for each term, and two bytes a character at most. */
const bytesOf = (value: Multiset): number => value.reduce((bytes, { word }) => bytes + 72 + 2 * word.length, 56);

function signRemover({ checkpoint }: Budget): Subject["unsign"] {
  let last: { hypothesis: Transducer; removal: SignRemoval } | undefined;
  return (hypothesis) => {
    if (last?.hypothesis !== hypothesis) last = { hypothesis, removal: removeSigns(hypothesis, { checkpoint }) };
    return last.removal;
  };
}

/** The machine on those of its symbols that are in `wanted`, which it must all have. */
function narrowed(machine: Transducer, wanted: Alphabet): Transducer {
  const { symbols, separator } = machine.alphabet;
  const unknown = wanted.symbols.find((symbol) => machine.alphabet.indexOf(symbol) < 0);
  if (unknown !== undefined) throw new InputError(`the symbol ${quote(unknown, 60)} is not in the model's alphabet`);
  const alphabet = separator === undefined ? wanted : Alphabet.ofTokens(wanted.symbols, separator);
  const letters = symbols.map((symbol) => wanted.indexOf(symbol));
  const parts = machine.parts();
  const arcs = parts.arcs.map((arc) => ({ ...arc, letter: letters[arc.letter] })).filter(({ letter }) => letter >= 0);
  return new Transducer({ ...parts, alphabet, arcs });
}

function machineSubject(machine: Transducer, options: LearnOptions, onBatch: () => void): Subject {
  const target = options.alphabet === undefined ? machine : narrowed(machine, Alphabet.from(options.alphabet));
  // Learning a machine always ends, so only the limits that protect memory apply by default.
  const { maxStates = Math.max(DEFAULT_LIMITS.maxStates, target.states + 1), maxSeconds = Infinity } = options;
  const budget = new Budget({ ...options, maxStates, maxSeconds });
  const { checkpoint, limits } = budget;
  const teacher: Teacher<Multiset> = {
    answer: (words) => words.map((word) => target.evaluate(word, limits.maxOutputs)),
  };
  const exactOracle: EquivalenceOracle<Transducer> = (hypothesis) => {
    const search = { seed: options.seed, checkpoint, maxDifferences: DIFFERENCES_PER_ROUND, proveShortest: false };
    const comparison = compareTransducers(hypothesis, target, search);
    if (comparison.verdict === "same") return { verdict: "proved" };
    return { verdict: "refuted", counterexamples: comparison.differences.map(({ word }) => word) };
  };
  const bothDeterministic = options.algorithm === "subsequential" && isDeterministic(target);
  return {
    alphabet: target.alphabet,
    outputAlphabet: target.outputAlphabet,
    cache: new AnswerCache(teacher, { budget, bytesOf, onBatch }),
    oracle: bothDeterministic
      ? deterministicOracle(target, { maxCounterexamples: DIFFERENCES_PER_ROUND, checkpoint })
      : exactOracle,
    unsign: signRemover(budget),
    testsLeft: () => 0,
  };
}

function boxSubject(box: StringFunction | BlackBox, options: LearnOptions, onBatch: () => void): Subject {
  const alphabet = Alphabet.from(options.alphabet ?? Alphabet.ascii());
  const budget = new Budget(options);
  const cache = new AnswerCache(teacherOf(box, alphabet, budget.limits.maxOutputs), { budget, bytesOf, onBatch });
  const unsign = signRemover(budget);
  const { hints = typeof box === "function" ? String(box) : "" } = options;
  const tester = transducerTester(cache, alphabet, { ...options, hints }, (hypothesis) => unsign(hypothesis).model);

  async function confirm(words: readonly Word[]): Promise<void> {
    const answers = (await cache.test(words)).map((value) =>
      value.flatMap(({ word, count }) => new Array<string>(count as number).fill(word)),
    );
    const inputs = words.map((word) => alphabet.format(word));
    await (typeof box === "function" ? confirmFunction(box, inputs, answers) : box.confirm?.(inputs, answers));
  }

  const oracle: EquivalenceOracle<Transducer> = async (hypothesis, landmarks) => {
    const assessment = await tester.assess(hypothesis, landmarks);
    if (assessment.verdict === "refuted") await confirm(assessment.counterexamples);
    return assessment;
  };
  return { alphabet, cache, oracle, unsign, testsLeft: () => tester.testsLeft };
}

/** Prepares a target. `onBatch` is called after each batch of queries. */
export function subjectOf(target: Target, options: LearnOptions, onBatch: () => void): Subject {
  if (target instanceof Transducer) return machineSubject(target, options, onBatch);
  if (typeof target === "function" || typeof target?.ask === "function") return boxSubject(target, options, onBatch);
  throw new InputError("the target must be a function, a black box with an ask method, or a Transducer");
}
