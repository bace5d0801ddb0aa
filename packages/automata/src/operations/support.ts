import { rationals, type Rational } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import { searchSpan } from "@fstlearn/linalg/internal";
import type { Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import { Automaton, sparseRow, type SparseRow } from "../automaton.js";
import { mapWeights, turnedRound } from "../parts.js";
import type { Transducer } from "../transducer.js";
import { costOf } from "../constructions/cost.js";
import { isSigned } from "./properties.js";

type Row = SparseRow<Rational>;

/** The length of the shortest word that gives a row a value other than zero, or Infinity. */
type Distance = (row: Row) => number;

/** About ten seconds of exact elimination. */
const MAX_STEPS = 50_000_000;

/** The number of words in a multiset, with repeats. */
export const totalOf = (weight: Multiset): Rational =>
  weight.reduce<Rational>((sum, { count }) => rationals.add(sum, count), 0);

/** Where nothing cancels, a row is as near to an end as its nearest state. */
function pathDistance(automaton: Automaton<Rational>): Distance {
  const sources = automaton.final.map((): number[] => []);
  for (const { from, to } of automaton.arcs()) sources[to].push(from);
  const distances = new Map(
    automaton.final.flatMap((weight, state) => (weight === 0 ? [] : [[state, 0] as [number, number]])),
  );
  for (const [state, distance] of distances) {
    for (const source of sources[state]) if (!distances.has(source)) distances.set(source, distance + 1);
  }
  return (row) => row.reduce((least, { state }) => Math.min(least, distances.get(state) ?? Infinity), Infinity);
}

/** Where paths cancel, a row is tested against a basis of the columns μ(w) γ, found breadth-first and exactly. */
function linearDistance(transposed: Automaton<Rational>, budget: StepBudget): Distance {
  const pivots = new Map<number, Row>();
  function add(column: Row): boolean {
    let rest = column;
    for (let pivot; rest.length > 0 && (pivot = pivots.get(rest[0].state));) {
      const factor = rationals.negate(rationals.multiply(rest[0].weight, rationals.inverse(pivot[0].weight)));
      budget.spend((rest.length + pivot.length) * costOf([{ word: "", count: factor }]));
      rest = sparseRow(rationals, [
        ...rest,
        ...pivot.map(({ state, weight }) => ({ state, weight: rationals.multiply(factor, weight) })),
      ]);
    }
    if (rest.length > 0) pivots.set(rest[0].state, rest);
    return rest.length > 0;
  }
  const { initial, alphabet } = transposed;
  const step = (column: Row, letter: number): Row => transposed.step(column, letter);
  const basis: { vector: Row; length: number }[] = [];
  for (const found of searchSpan({ starts: [initial], letters: alphabet.letters, step, add })) {
    if (found.isIndependent) basis.push(found);
  }

  return (row) => {
    const entries = new Map(row.map(({ state, weight }) => [state, weight]));
    const times = (column: Row): Rational =>
      column.reduce<Rational>(
        (sum, { state, weight }) => rationals.add(sum, rationals.multiply(entries.get(state) ?? 0, weight)),
        0,
      );
    return basis.find(({ vector }) => times(vector) !== 0)?.length ?? Infinity;
  };
}

/**
 * Each input word whose outputs' counts do not add up to zero, with that total, shortest first and then in the order of
 * the alphabet. The search deepens step by step, and visits only beginnings of such words.
 */
export function* support(
  transducer: Transducer,
  checkpoint?: () => void,
): Generator<{ word: Word; count: Rational }, undefined> {
  const automaton = new Automaton(rationals, mapWeights(transducer, totalOf));
  const { letters } = automaton.alphabet;
  const distance = isSigned(transducer)
    ? linearDistance(new Automaton(rationals, turnedRound(automaton.parts())), new StepBudget(MAX_STEPS, checkpoint))
    : pathDistance(automaton);
  for (let wanted = distance(automaton.initial); wanted < Infinity;) {
    let nextWanted = Infinity;
    const stack = [{ word: "", length: 0, row: automaton.initial }];
    for (let top; (top = stack.pop());) {
      checkpoint?.();
      const count = top.length === wanted ? automaton.finish(top.row) : 0;
      if (count !== 0) yield { word: top.word, count };
      for (const letter of automaton.lettersAfter(top.row).toReversed()) {
        const row = automaton.step(top.row, letter);
        if (row.length === 0) continue;
        const length = top.length + 1;
        const least = length + distance(row);
        if (least <= wanted) stack.push({ word: top.word + letters[letter], length, row });
        else nextWanted = Math.min(nextWanted, least);
      }
    }
    wanted = nextWanted;
  }
}
