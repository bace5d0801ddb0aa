import { InputError, type DivisionRing, type Semiring } from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { Echelon } from "@fstlearn/linalg";
import type { Alphabet, Word } from "@fstlearn/words";
import { Automaton, type SparseRow } from "../automaton.js";

/** The rows λ μ(w) of a machine, in some arithmetic, and a growing basis of them. */
export interface Rows<Row> {
  readonly alphabet: Alphabet;
  /** How many entries a row has. */
  readonly width: number;
  /** λ. */
  readonly start: Row;
  /** `row · μ(letter)`. */
  step(row: Row, letter: number): Row;
  /** Adds a row to the basis if it is independent, and says whether it was. */
  add(row: Row): boolean;
}

/** A basis of all rows λ μ(w), shortest words first. The row of any word is a combination of some that are no longer. */
export function* spanningRows<Row>(
  rows: Rows<Row>,
  { checkpoint }: Interruptible,
): Generator<{ word: Word; row: Row }> {
  if (!rows.add(rows.start)) return;
  const basis = [{ word: "", row: rows.start }];
  yield basis[0];
  for (const parent of basis) {
    for (const [index, letter] of rows.alphabet.letters.entries()) {
      if (basis.length === rows.width) return;
      checkpoint?.();
      const row = rows.step(parent.row, index);
      if (rows.add(row)) yield basis[basis.push({ word: parent.word + letter, row }) - 1];
    }
  }
}

/** Rows over any division ring, by Gauss's method. */
export class RingRows<T> implements Rows<SparseRow<T>> {
  readonly alphabet: Alphabet;
  readonly width: number;
  readonly start: SparseRow<T>;
  private readonly echelon: Echelon<T>;

  constructor(
    ring: DivisionRing<T>,
    private readonly machine: Automaton<T>,
  ) {
    ({ alphabet: this.alphabet, states: this.width, initial: this.start } = machine);
    this.echelon = new Echelon(ring);
  }

  step(row: SparseRow<T>, letter: number): SparseRow<T> {
    return this.machine.step(row, letter);
  }

  add(row: SparseRow<T>): boolean {
    return this.echelon.add(this.dense(row));
  }

  /** The coefficients of a row that lies in the span. */
  express(row: SparseRow<T>): T[] {
    return this.echelon.express(this.dense(row))!;
  }

  private dense(row: SparseRow<T>): T[] {
    const entries = new Array<T>(this.width).fill(this.machine.semiring.zero);
    for (const { state, weight } of row) entries[state] = weight;
    return entries;
  }
}

/** A machine from λ, the rows of each state for each letter, and γ, all written out in full. */
export function fromMatrices<T>(
  semiring: Semiring<T>,
  alphabet: Alphabet,
  matrices: { initial: readonly T[]; rowOf: (state: number, letter: number) => readonly T[]; final: readonly T[] },
): Automaton<T> {
  const entries = (weights: readonly T[]): SparseRow<T> => weights.map((weight, state) => ({ state, weight }));
  const arcs = matrices.final.flatMap((_, from) =>
    alphabet.letters.flatMap((_, letter) =>
      matrices
        .rowOf(from, letter)
        .flatMap((weight, to) => (weight === semiring.zero ? [] : { from, letter, to, weight })),
    ),
  );
  const [initial, final] = [entries(matrices.initial), entries(matrices.final)];
  return new Automaton(semiring, { alphabet, states: final.length, initial, arcs, final });
}

/** Refuses, for callers without types, a ring that cannot divide or is not that of the machines. */
export function checkRing<T>(ring: DivisionRing<T>, ...machines: Automaton<T>[]): void {
  if (typeof ring.inverse !== "function") throw new InputError(`this needs division, which ${ring.name} do not have`);
  for (const { semiring } of machines) {
    if (semiring.name !== ring.name) throw new InputError(`the machine is over ${semiring.name}, not ${ring.name}`);
    if (typeof semiring.zero !== typeof ring.zero) {
      throw new InputError(`the machine holds ${ring.name} as ${typeof semiring.zero}s, not ${typeof ring.zero}s`);
    }
  }
}
