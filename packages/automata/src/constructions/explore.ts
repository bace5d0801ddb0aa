import { Exhausted, type Interruptible } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import type { Arc, Entry } from "../automaton.js";
import { Transducer, type Parts } from "../transducer.js";
import { Numbering } from "./numbering.js";
import { trimParts } from "./trim.js";

/** A state, and what is written on the way to it. */
export type Move<State> = readonly [state: State, weight: Multiset];

/** A transducer whose states are made only when they are reached. */
export interface LazyTransducer<State> {
  /** The starts. */
  readonly initial: readonly Move<State>[];
  /** The same for two states exactly when they are one. */
  key(state: State): unknown;
  /** The letters for which there may be arcs, in order. */
  letters(state: State): readonly number[];
  /** The arcs on the input letter at this position of the alphabet. */
  next(state: State, letter: number): readonly Move<State>[];
  /** What is written if the input ends here. */
  final(state: State): Multiset;
}

/** How far a construction or a search may go. */
export interface SearchLimits extends Interruptible {
  /** More states than this end in a `LimitError`. The default is 200,000. */
  readonly maxStates?: number;
}

/** The default limit on the states of a construction. */
export const MAX_STATES = 200_000;
/** With its arcs as objects, a machine of so many terms takes about a gigabyte. */
const MAX_TERMS = 5_000_000;

/** Builds the useful part of a lazy transducer, breadth-first. */
export function explore<State>(
  { alphabet, outputAlphabet, rules }: Pick<Parts, "alphabet" | "outputAlphabet" | "rules">,
  lazy: LazyTransducer<State>,
  { maxStates = MAX_STATES, checkpoint }: SearchLimits = {},
): Transducer {
  const numbering = new Numbering(lazy.key);
  const states = numbering.values;
  function numberOf(state: State): number {
    const number = numbering.numberOf(state);
    if (number >= maxStates) throw new Exhausted("states", `the construction passes the limit of ${maxStates} states`);
    return number;
  }

  const initial = lazy.initial.map(([state, weight]) => ({ state: numberOf(state), weight }));
  const arcs: Arc<Multiset>[] = [];
  const final: Entry<Multiset>[] = [];
  let terms = 0;
  for (const [from, state] of states.entries()) {
    if (from % 16 === 0) checkpoint?.();
    const ending = lazy.final(state);
    if (ending.length > 0) final.push({ state: from, weight: ending });
    for (const letter of lazy.letters(state)) {
      for (const [target, weight] of lazy.next(state, letter)) {
        arcs.push({ from, letter, to: numberOf(target), weight });
        terms += weight.length;
      }
    }
    if (terms > MAX_TERMS) throw new Exhausted("size", `the construction passes the limit of ${MAX_TERMS} arcs`);
  }
  return new Transducer(trimParts({ alphabet, outputAlphabet, rules, states: states.length, initial, arcs, final }));
}
