import { Automaton } from "@fstlearn/automata";
import { Budget, type Limits, type Teacher } from "@fstlearn/contracts";
import { Alphabet, type Word } from "@fstlearn/words";
import { AnswerCache } from "./cache.js";
import type { EquivalenceOracle } from "./contracts.js";
import { AutomatonLearner, type AutomatonLearnerOptions } from "./hankel/automaton-learner.js";
import { runLearner, type Outcome } from "./loop.js";
import { Tester } from "./testing/tester.js";

/** Options of {@link learnAutomaton}. */
export interface LearnAutomatonOptions<T> extends Omit<AutomatonLearnerOptions<T>, "alphabet">, Limits {
  /** The input symbols: characters, tokens, or an `Alphabet`. */
  readonly alphabet: Alphabet | string | readonly string[];
  /** Answers equivalence queries. By default, hypotheses are tested. */
  readonly oracle?: EquivalenceOracle<Automaton<T>>;
  /** How many new inputs the final machine must pass, if there is no `oracle`. The default is 2,000. */
  readonly tests?: number;
}

/** Learns the minimal multiplicity automaton of a function from words to a division ring. */
export async function learnAutomaton<T>(
  target: Teacher<T> | ((word: Word) => T),
  options: LearnAutomatonOptions<T>,
): Promise<Outcome<Automaton<T>>> {
  const { ring, seed, tests = 2000 } = options;
  const alphabet = Alphabet.from(options.alphabet);
  const teacher: Teacher<T> =
    typeof target === "function" ? { answer: (words) => words.map((word) => target(word)) } : target;
  const cache = new AnswerCache(teacher, { budget: new Budget(options) });
  const learner = new AutomatonLearner(cache, { ...options, alphabet });
  const oracle = options.oracle ?? new Tester<T, Automaton<T>>(cache, { tests, seed }).assess;
  return runLearner(
    learner,
    oracle,
    cache,
    new Automaton(ring, { alphabet, states: 0, initial: [], arcs: [], final: [] }),
  );
}
