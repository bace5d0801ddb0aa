import { rationals } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import { invert } from "@fstlearn/linalg";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { MAX_EXPANSION, TERM_SIZE, tooLongToExpand } from "../limits.js";
import { pointFor, unlessMisled } from "../points.js";
import { randomMultiplier, residues } from "./modular.js";
import { inner, times, type Pencil, type Vector } from "./pencil.js";

/** The power series Σ `start` · `step`ᵏ · v, where every entry of `step` is a sum of letters. */
interface Series {
  readonly start: Vector;
  readonly step: readonly Vector[];
}

/**
 * The value of a minimal pencil, if it is a polynomial. It is one exactly when the constant part of L is invertible,
 * and the power series of L⁻¹ ends; it then ends before the degree reaches the size of L.
 */
export function polynomialOf(pencil: Pencil): Multiset | undefined {
  const series = seriesOf(pencil);
  if (!series || isVisiblyEndless(series)) return undefined;

  const budget = new StepBudget(MAX_EXPANSION, undefined, tooLongToExpand);
  let [row, sum] = [series.start, multisets.zero];
  for (let degree = 0; row.size > 0; degree++) {
    if (degree === pencil.rows.length) return undefined;
    sum = multisets.add(sum, inner(row, pencil.end));
    for (const [state, { length }] of row) {
      for (const entry of series.step[state].values()) budget.spend(length * entry.length * (TERM_SIZE + degree));
    }
    row = times(row, series.step);
  }
  return sum;
}

const sparse = (entries: [number, Multiset][]): Vector => new Map(entries.filter(([, entry]) => entry.length > 0));

/** With L = L₀ + N, u L⁻¹ = Σ u L₀⁻¹ (−N L₀⁻¹)ᵏ. */
function seriesOf({ start, rows }: Pencil): Series | undefined {
  const constants = rows.map((row) => rows.map((_, j) => (row.get(j)?.[0].word === "" ? row.get(j)![0].count : 0)));
  const inverse = invert(rationals, constants)?.map((row) =>
    sparse(row.map((count, j) => [j, multisets.term("", count)])),
  );
  if (!inverse) return undefined;
  const letters = (row: Vector): Vector =>
    sparse([...row].map(([j, entry]) => [j, multisets.negate(entry.filter(({ word }) => word !== ""))]));
  return { start: times(start, inverse), step: rows.map((row) => times(letters(row), inverse)) };
}

/** Walks as many steps as there are states, with new numbers for the letters at each. To survive proves it endless. */
function isVisiblyEndless({ start, step }: Series): boolean {
  for (let attempt = 0; ; attempt++) {
    const point = pointFor(1, attempt);
    const end = unlessMisled(() => step.reduce(randomMultiplier(step, point), residues(start, step.length, point)));
    if (end) return end.some((entry) => entry !== 0);
  }
}
