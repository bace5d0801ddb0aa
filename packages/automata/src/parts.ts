// Rearrangements of a machine's parts.
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Automaton, ListedParts, SparseRow } from "./automaton.js";

/** The parts of a machine with each weight changed. `from` is missing for a start, and `to` for an end. */
export function mapWeights<From, To>(
  machine: Automaton<From>,
  change: (weight: From, from?: number, to?: number) => To,
): ListedParts<To> {
  const parts = machine.parts();
  return {
    ...parts,
    initial: parts.initial.map(({ state, weight }) => ({ state, weight: change(weight, undefined, state) })),
    arcs: parts.arcs.map(({ from, letter, to, weight }) => ({ from, letter, to, weight: change(weight, from, to) })),
    final: parts.final.map(({ state, weight }) => ({ state, weight: change(weight, state) })),
  };
}

/** The parts with every arc turned round, and the starts and ends exchanged. */
export function turnedRound<T>(parts: ListedParts<T>): ListedParts<T> {
  const arcs = parts.arcs.map(({ from, letter, to, weight }) => ({ from: to, letter, to: from, weight }));
  return { ...parts, initial: parts.final, arcs, final: parts.initial };
}

/** The parts of the sum of two machines, over the alphabets of `left`. Its states come first. */
export function sideBySide<T>(left: ListedParts<T>, right: ListedParts<T>): ListedParts<T> {
  const offset = left.states;
  const moved = (row: SparseRow<T>): SparseRow<T> =>
    row.map(({ state, weight }) => ({ state: state + offset, weight }));
  const arcs = right.arcs.map(({ from, letter, to, weight }) => ({
    from: from + offset,
    letter,
    to: to + offset,
    weight,
  }));
  return {
    ...left,
    states: offset + right.states,
    initial: left.initial.concat(moved(right.initial)),
    arcs: left.arcs.concat(arcs),
    final: left.final.concat(moved(right.final)),
  };
}

/** A multiset with each word changed. */
export function mapWords(value: Multiset, map: (word: Word) => Word): Multiset {
  return multisets.collect(value.map(({ word, count }) => ({ word: map(word), count })));
}
