import type { StepBudget } from "@fstlearn/contracts";
import { Fingerprints, ModularEchelon } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { costOf } from "../../constructions/cost.js";
import { keyOf } from "../../constructions/residuals.js";
import type { Basis } from "./basis.js";
import { quotients } from "./vector.js";

const EXTRA_SAMPLES = 100;
/** Ambiguous values grow exponentially with the suffix, so a sample with more terms for each state counts as several. */
const TERMS_PER_STATE = 2;

/** The same for two columns that differ only by a factor and by a common ending, and so tell nothing new. */
function shapeOf(column: readonly Multiset[]): string {
  const terms = column.flat();
  if (terms.length === 0) return "";
  let ending = terms[0].word;
  for (const { word } of terms) while (!word.endsWith(ending)) ending = ending.slice(1);
  const divisor = { word: ending, count: terms[0].count };
  return keyOf(column.map((weight, state) => ({ state, weight: quotients(weight, divisor) })));
}

/** A test of whether a column is independent of those that it saw before. A wrong "no" only costs a sample. */
function independence(states: number, budget: StepBudget): (column: readonly Multiset[]) => boolean {
  const [point] = new Fingerprints().draw();
  const width = states * point.size;
  const echelon = new ModularEchelon(point.modulus, width);
  return (column) => {
    if (echelon.rows.length === width) return false;
    const rows = Array.from({ length: point.size }, () => new Float64Array(width));
    for (const [state, weight] of column.entries()) {
      budget.spend(costOf(weight));
      // The mirror turns a column's right coefficients into a row's left ones.
      const terms = multisets.mirror(weight).filter(({ count }) => !Number.isNaN(point.modulus.residueOf(count)));
      point.addImage(terms, rows, state * point.size);
    }
    budget.spend((width * echelon.rows.length) >> 8);
    if (!echelon.add(rows[0])) return false;
    for (const row of rows.slice(1)) echelon.add(row);
    return true;
  };
}

/** Adds suffixes that tell the states apart, each with every letter before it, and then some more short ones. */
export function chooseSamples(basis: Basis): void {
  const isIndependent = independence(basis.values.length, basis.budget);
  const shapes = new Set([""]);
  const telling = [0];
  const others: number[] = [];
  isIndependent(basis.values.map((values) => values.get(0) ?? multisets.zero));
  for (let extra = 0; telling.length > 0 || (others.length > 0 && extra < EXTRA_SAMPLES);) {
    const isExtra = telling.length === 0;
    const sample = telling.shift() ?? others.shift()!;
    for (const letter of basis.transitions.keys()) {
      const column = basis.valuesBefore(letter, sample);
      if (isExtra) extra += Math.max(1, column.flat().length / (TERMS_PER_STATE * column.length));
      const shape = shapeOf(column);
      if (shapes.has(shape)) continue;
      shapes.add(shape);
      (isIndependent(column) ? telling : others).push(basis.addSample(letter, sample, column));
    }
  }
}
