// What testing knows about transducers in particular.
import { seededRandom } from "@fstlearn/algebra";
import type { Transducer } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import type { AnswerCache } from "../cache.js";
import { hintsIn } from "./hints.js";
import { Tester, type Need } from "./tester.js";

const MIN_FLOOD = 64;
const THRIFT = 8;
const DRAWS_PER_GENEROUS = 32;
const CROWDED_PER_SOLVED = 64;

/** How a transducer is tested against a black box. */
export interface TestingOptions {
  /** How many new inputs the final machine must pass. The default is 100,000, or more if states were hard to find. */
  readonly tests?: number;
  /** Seeds every random choice: the same seed gives the same machine. The default is 1. */
  readonly seed?: number;
  /** Inputs that matter. They are tested first, and then mutated. */
  readonly examples?: readonly string[];
  /**
   * Program text, whose strings and regular expressions the tests should match: no random input over a large alphabet
   * ever spells `<!--`. For a function, the default is its own source text.
   */
  readonly hints?: string;
}

/** Whether a machine copies every input, or has no output at all. Few functions worth learning do. */
export function doesNothing(machine: Transducer): boolean {
  const { states, alphabet, initial, final, transitions } = machine;
  if (states !== 1) return states === 0;
  const writes = (weight: Multiset | undefined, word: Word): boolean =>
    !!weight && multisets.equals(weight, multisets.term(word));
  const copies = alphabet.symbols.every((symbol, letter) => writes(transitions[letter][0][0]?.weight, symbol));
  return copies && writes(initial[0]?.weight, "") && writes(final[0], "");
}

/** A single state that rewrites a large alphabet is an escaper, and has little to explore. */
const isEscaper = (machine: Transducer): boolean =>
  machine.states === 1 && machine.alphabet.size > 32 && !doesNothing(machine);

/** How many outputs a black box would list for a value. */
const sizeOf = (value: Multiset): number =>
  value.reduce(
    (size, { count }) => size + (typeof count === "number" ? Math.abs(count) : Math.abs(Number(count.numerator))),
    0,
  );

/** How many outputs are a flood: far more than any one weight has. */
function floodOf(hypothesis: Transducer): number {
  const { initial, arcs, final } = hypothesis.parts();
  return MIN_FLOOD * [...initial, ...arcs, ...final].reduce((most, { weight }) => Math.max(most, sizeOf(weight)), 1);
}

/** A tester that keeps away from inputs for which the hypothesis predicts a flood of outputs. */
export function transducerTester(
  cache: AnswerCache<Multiset>,
  alphabet: Alphabet,
  { tests, seed, examples = [], hints = "" }: TestingOptions = {},
  streamline?: (hypothesis: Transducer) => Transducer,
): Tester<Multiset, Transducer> {
  let current: { hypothesis: Transducer; flood: number } | undefined;
  let [crowded, draws] = [0, 0];

  function predict(hypothesis: Transducer, word: Word, need: Need<Multiset>): Multiset | undefined {
    const expected = typeof need === "object" ? need.held : undefined;
    if (current?.hypothesis !== hypothesis) {
      current = { hypothesis, flood: Math.min(floodOf(hypothesis), cache.budget.limits.maxOutputs) };
    }
    // Large answers are slow on both sides, so most random words must stay well below a flood.
    const isThrifty = need === "optional" && ++draws % DRAWS_PER_GENEROUS !== 0;
    const most = Math.ceil(current.flood / (isThrifty ? THRIFT : 1)) + (expected?.length ?? 0);
    // A signed machine may flood on the way and cancel later. Seeing through that is slow, so new tests seldom do.
    let value = hypothesis.tryEvaluate(word, most);
    if (!value && (expected || ++crowded % CROWDED_PER_SOLVED === 0)) value = hypothesis.tryEvaluate(word, most, true);
    if (!value) return undefined;
    return expected || sizeOf(value) <= most ? value : undefined;
  }

  return new Tester(cache, {
    ...{ tests, seed, predict, streamline, isSimple: isEscaper },
    examples: examples.map((example) => alphabet.parse(example)),
    hints: hintsIn(hints, alphabet, seededRandom(seed ?? 1)),
    echo: (value) => (value.length > 0 ? alphabet.tryParse(value[0].word) : undefined),
  });
}
