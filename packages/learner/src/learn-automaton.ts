import { isElement, type Semiring } from "@fstlearn/algebra";
import { Automaton } from "@fstlearn/automata";
import { AnswerError, Budget, type Limits, type Teacher } from "@fstlearn/contracts";
import { Alphabet, quote } from "@fstlearn/words";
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

/** A short description of any value, for a message. */
function describe(value: unknown): string {
  if (typeof value === "string") return `the string ${quote(value, 60)}`;
  if (typeof value === "number" || typeof value === "bigint")
    return `the ${typeof value} ${String(value).slice(0, 60)}`;
  if (typeof value !== "object" || value === null) return typeof value === "function" ? "a function" : String(value);
  return value instanceof Promise ? "a promise" : "an object";
}

/** The target as a teacher whose every answer is an element of the ring. */
function checkedTeacher<T>(
  target: Teacher<T> | ((input: string) => T),
  ring: Semiring<T>,
  alphabet: Alphabet,
): Teacher<T> {
  return {
    async answer(words) {
      const values =
        typeof target === "function" ? words.map((word) => target(alphabet.format(word))) : await target.answer(words);
      // The cache refuses a wrong number of answers.
      const wrong = values.length === words.length ? values.findIndex((value) => !isElement(ring, value)) : -1;
      if (wrong < 0) return values;
      const fault = `returned ${describe(values[wrong])}, which is not an element of ${ring.name}`;
      throw new AnswerError(alphabet.format(words[wrong]), fault);
    },
  };
}

/**
 * Learns the minimal multiplicity automaton of a function from text to a division ring. A function is given text, with
 * tokens spelled out; a {@link Teacher} is given words. A value outside the ring throws an `AnswerError`.
 */
export async function learnAutomaton<T>(
  target: Teacher<T> | ((input: string) => T),
  options: LearnAutomatonOptions<T>,
): Promise<Outcome<Automaton<T>>> {
  const { ring, seed, tests = 2000 } = options;
  const alphabet = Alphabet.from(options.alphabet);
  const cache = new AnswerCache(checkedTeacher(target, ring, alphabet), { budget: new Budget(options) });
  const learner = new AutomatonLearner(cache, { ...options, alphabet });
  const oracle = options.oracle ?? new Tester<T, Automaton<T>>(cache, { tests, seed }).assess;
  return runLearner(
    learner,
    oracle,
    cache,
    new Automaton(ring, { alphabet, states: 0, initial: [], arcs: [], final: [] }),
  );
}
