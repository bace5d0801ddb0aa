import { rationals } from "@fstlearn/algebra";
import type { StepBudget } from "@fstlearn/contracts";
import { multisets, type Term } from "@fstlearn/multiset";
import type { Basis } from "./basis.js";
import { contentOf, countIn, quotients, type Vector } from "./vector.js";

const PROBES = 7;

/** A few terms of a vector, evenly spread, and its size. */
interface Sketch {
  readonly size: number;
  readonly probes: readonly (readonly [sample: number, term: Term])[];
}

function sketch(vector: Vector): Sketch {
  const terms = [...vector].flatMap(([sample, weight]) => weight.map((term) => [sample, term] as const));
  const count = Math.min(PROBES, terms.length);
  const probes = Array.from({ length: count }, (_, i) => terms[Math.floor(((i + 0.5) * terms.length) / count)]);
  return { size: terms.length, probes };
}

/** Whether `target − factor · source` has fewer terms than `target`. */
function shortens(target: Vector, factor: Term, source: Vector, size: number, budget: StepBudget): boolean {
  // The gain if all the terms yet to be seen cancel.
  let hope = size;
  for (const [sample, weight] of source) {
    budget.spend(weight.length);
    const present = target.get(sample) ?? multisets.zero;
    for (const { word, count } of weight) {
      const found = countIn(present, factor.word + word);
      if (found === 0) hope -= 2;
      else if (!rationals.equals(found, rationals.multiply(factor.count, count))) hope--;
    }
    if (hope <= 0) return false;
  }
  return true;
}

/** A factor that shortens `target`. It must cancel half of `source`, so it is sought among those that cancel probes. */
function findFactor(target: Vector, source: Vector, { size, probes }: Sketch, budget: StepBudget): Term | undefined {
  const votes = new Map<string, number>();
  const quorum = probes.length > 3 ? 2 : 1;
  for (const [sample, term] of probes) {
    budget.spend(1 + (target.get(sample)?.length ?? 0));
    for (const factor of quotients(target.get(sample), term)) {
      const key = `${rationals.format(factor.count)} ${factor.word}`;
      const count = (votes.get(key) ?? 0) + 1;
      votes.set(key, count);
      if (count === quorum && shortens(target, factor, source, size, budget)) return factor;
    }
  }
  return undefined;
}

/**
 * Makes the state functions sparse on the samples, by steps gᵢ ← gᵢ − q·gⱼ for single terms q. A function that cannot be
 * made sparser seldom has counts of both signs. Then scales each to whole counts, the first of them positive.
 */
export function shrink(basis: Basis): void {
  const { values, budget } = basis;
  const sketches = values.map(sketch);
  for (let fresh = new Set(values.keys()); fresh.size > 0;) {
    const changed = new Set<number>();
    const order = [...values.keys()].sort((i, j) => sketches[i].size - sketches[j].size);
    for (const i of order) {
      for (const j of order) {
        if (i === j || !(fresh.has(i) || fresh.has(j)) || sketches[j].size >= 2 * sketches[i].size) continue;
        for (let factor; (factor = findFactor(values[i], values[j], sketches[j], budget)); changed.add(i)) {
          basis.subtract(i, factor, j);
        }
      }
      if (changed.has(i)) sketches[i] = sketch(values[i]);
    }
    fresh = changed;
  }
  for (const [state, vector] of values.entries()) {
    const content = contentOf(vector);
    if (content !== 1) basis.divide(state, content);
  }
}
