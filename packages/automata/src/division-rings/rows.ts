import { InputError, type DivisionRing, type Semiring } from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { Echelon } from "@fstlearn/linalg";
import { searchSpan, type WordVectors } from "@fstlearn/linalg/internal";
import type { Alphabet, Word } from "@fstlearn/words";
import { Automaton, type SparseRow } from "../automaton.js";

/** The rows λ μ(w) of a machine, in some arithmetic, and a growing basis of them. */
export interface Rows<Row> extends WordVectors<Row> {
  /** How many entries a row has. */
  readonly width: number;
}

/** A basis of all rows λ μ(w), shortest words first. */
export function* spanningRows<Row>(
  rows: Rows<Row>,
  { checkpoint }: Interruptible,
): Generator<{ word: Word; length: number; vector: Row }> {
  let rank = 0;
  for (const visited of searchSpan(rows)) {
    checkpoint?.();
    if (!visited.isIndependent) continue;
    yield visited;
    if (++rank === rows.width) return;
  }
}

/** Rows over any division ring, by Gauss's method. `express` gives the coefficients of one that lies in the span. */
export function ringRows<T>(
  ring: DivisionRing<T>,
  machine: Automaton<T>,
): Rows<SparseRow<T>> & { express(row: SparseRow<T>): T[] } {
  const echelon = new Echelon(ring);
  function dense(row: SparseRow<T>): T[] {
    const entries = new Array<T>(machine.states).fill(ring.zero);
    for (const { state, weight } of row) entries[state] = weight;
    return entries;
  }
  return {
    width: machine.states,
    starts: [machine.initial],
    letters: machine.alphabet.letters,
    step: (row, letter) => machine.step(row, letter),
    add: (row) => echelon.add(dense(row)),
    express: (row) => echelon.express(dense(row))!,
  };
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
