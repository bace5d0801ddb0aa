import { rationals, type Rational } from "@fstlearn/algebra";
import type { StepBudget } from "@fstlearn/contracts";
import { multisets, type Multiset, type Term } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Transducer } from "../../transducer.js";
import { costOf } from "../../constructions/cost.js";
import { addMultiple, negated, put, toVector, type Vector } from "./vector.js";

/**
 * A machine under changes of basis, none of which changes its function. Write gᵢ for the function computed from
 * state i. The values of each gᵢ on some sample suffixes are kept up to date; sample 0 is the empty suffix.
 */
export class Basis {
  /** The row λ. */
  readonly initial: Vector;
  /** `transitions[letter][state]` is that state's row of μ(letter). */
  readonly transitions: readonly (readonly Vector[])[];
  /** For each state, its value on each sample. */
  readonly values: readonly Vector[];
  /** The suffix of each sample. */
  readonly suffixes: Word[] = [];
  private readonly letters: readonly Word[];
  private readonly rows: readonly Vector[];

  constructor(
    transducer: Transducer,
    /** Pays for all work on this basis. */
    readonly budget: StepBudget,
  ) {
    this.initial = toVector(transducer.initial);
    this.transitions = transducer.alphabet.letters.map((_, letter) =>
      transducer.final.map((_, state) => toVector(transducer.row(state, letter))),
    );
    this.rows = [this.initial, ...this.transitions.flat()];
    this.values = transducer.final.map((): Vector => new Map());
    this.letters = transducer.alphabet.letters;
    this.suffixes.push("");
    transducer.final.forEach((weight, state) => put(this.values[state], 0, weight));
  }

  /** The value of each state on `letter` followed by the suffix of `sample`. */
  valuesBefore(letter: number, sample: number): Multiset[] {
    const column = this.values.map((values) => values.get(sample) ?? multisets.zero);
    return this.transitions[letter].map((row) => {
      let sum = multisets.zero;
      for (const [target, weight] of row) {
        if (column[target].length === 0) continue;
        for (const { count, word } of weight) {
          sum = multisets.addMultiple(sum, count, word, column[target]);
          this.budget.spend(1 + costOf(sum));
        }
      }
      this.budget.spend(1 + (row.size >> 3));
      return sum;
    });
  }

  /** Makes a sample of `letter` followed by the suffix of `sample`, and returns its number. */
  addSample(letter: number, sample: number, column = this.valuesBefore(letter, sample)): number {
    column.forEach((weight, state) => put(this.values[state], this.suffixes.length, weight));
    return this.suffixes.push(this.letters[letter] + this.suffixes[sample]) - 1;
  }

  /** Replaces gᵢ by gᵢ − `factor` · gⱼ, for another state j. */
  subtract(i: number, factor: Term, j: number): void {
    const opposite = negated(factor);
    for (const rows of [this.values, ...this.transitions]) addMultiple(rows[i], opposite, rows[j], this.budget);
    this.budget.spend(this.rows.length >> 3);
    for (const row of this.rows) {
      const weight = row.get(i);
      if (!weight) continue;
      const sum = multisets.add(row.get(j) ?? multisets.zero, multisets.multiply(weight, [factor]));
      this.budget.spend(weight.length + costOf(sum));
      put(row, j, sum);
    }
  }

  /** Replaces gᵢ by gᵢ / `divisor`. */
  divide(i: number, divisor: Rational): void {
    const scale = (vector: Vector, index: number, count: Rational): void =>
      put(vector, index, multisets.addMultiple(multisets.zero, count, "", vector.get(index) ?? multisets.zero));
    const inverse = rationals.inverse(divisor);
    for (const rows of [this.values, ...this.transitions]) for (const at of rows[i].keys()) scale(rows[i], at, inverse);
    for (const row of this.rows) scale(row, i, divisor);
  }
}
