import type { Ring } from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { reducedBasis, type BasisLifting, type ReducedRow } from "@fstlearn/linalg/internal";
import { sparseRow, type Automaton, type SparseRow } from "../automaton.js";
import type { ModularRows } from "./modular-rows.js";
import { fromMatrices } from "./rows.js";

export const toSparse = <Entry, T>(row: ReducedRow<Entry>, weightOf: (entry: Entry) => T): SparseRow<T> =>
  row.map(([state, entry]) => ({ state, weight: weightOf(entry) }));

/** Gives `lifting` the span of all rows modulo one more prime. If its guess is right, returns the machine on that span. */
export function liftSpan<T>(
  ring: Ring<T>,
  machine: Automaton<T>,
  { echelon, modulus, image }: ModularRows<T>,
  lifting: BasisLifting,
  options: Interruptible,
): Automaton<T> | undefined {
  const basis = lifting.include(modulus, reducedBasis(echelon, modulus));
  const rows = basis?.map((row) => toSparse(row, (entry) => image.fromRational(entry)));
  return rows && restrict(ring, machine, rows, options);
}

/** The machine on the span of a reduced basis, if that holds λ and is closed under every μ(a). */
function restrict<T>(
  ring: Ring<T>,
  machine: Automaton<T>,
  basis: SparseRow<T>[],
  { checkpoint }: Interruptible,
): Automaton<T> | undefined {
  const positions = new Map(basis.map(([pivot], position) => [pivot.state, position]));
  let isClosed = true;

  function express(row: SparseRow<T>): T[] {
    checkpoint?.();
    const coefficients = new Array<T>(basis.length).fill(ring.zero);
    const remainder = row.flatMap((entry) => {
      const position = positions.get(entry.state);
      if (position === undefined) return entry;
      coefficients[position] = entry.weight;
      const factor = ring.negate(entry.weight);
      return basis[position].slice(1).map(({ state, weight }) => ({ state, weight: ring.multiply(factor, weight) }));
    });
    isClosed &&= sparseRow(ring, remainder).length === 0;
    return coefficients;
  }

  const restricted = fromMatrices(ring, machine.alphabet, {
    initial: express(machine.initial),
    rowOf: (state, letter) => express(machine.step(basis[state], letter)),
    final: basis.map((row) => machine.finish(row)),
  });
  return isClosed ? restricted : undefined;
}
