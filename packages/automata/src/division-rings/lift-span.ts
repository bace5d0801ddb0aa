import { rationals, type Rational } from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { reducedBasis, type BasisLifting, type ReducedRow } from "@fstlearn/linalg/internal";
import { sparseRow, type Automaton, type SparseRow } from "../automaton.js";
import type { ModularRows } from "./modular-rows.js";
import { fromMatrices } from "./rows.js";

export const toSparse = <T>(row: ReducedRow<T>): SparseRow<T> => row.map(([state, weight]) => ({ state, weight }));

/** Gives `lifting` the span of all rows modulo one more prime. If its guess is right, returns the machine on that span. */
export function liftSpan(
  machine: Automaton<Rational>,
  { echelon, modulus }: ModularRows,
  lifting: BasisLifting,
  options: Interruptible,
): Automaton<Rational> | undefined {
  const basis = lifting.include(modulus, reducedBasis(echelon, modulus));
  return basis && restrict(machine, basis.map(toSparse), options);
}

/** The machine on the span of a reduced basis, if that holds λ and is closed under every μ(a). */
function restrict(
  machine: Automaton<Rational>,
  basis: SparseRow<Rational>[],
  { checkpoint }: Interruptible,
): Automaton<Rational> | undefined {
  const positions = new Map(basis.map(([pivot], position) => [pivot.state, position]));
  let isClosed = true;

  function express(row: SparseRow<Rational>): Rational[] {
    checkpoint?.();
    const coefficients = new Array<Rational>(basis.length).fill(0);
    const remainder = row.flatMap((entry) => {
      const position = positions.get(entry.state);
      if (position === undefined) return entry;
      coefficients[position] = entry.weight;
      const factor = rationals.negate(entry.weight);
      return basis[position]
        .slice(1)
        .map(({ state, weight }) => ({ state, weight: rationals.multiply(factor, weight) }));
    });
    isClosed &&= sparseRow(rationals, remainder).length === 0;
    return coefficients;
  }

  const restricted = fromMatrices(rationals, machine.alphabet, {
    initial: express(machine.initial),
    rowOf: (state, letter) => express(machine.step(basis[state], letter)),
    final: basis.map((row) => machine.finish(row)),
  });
  return isClosed ? restricted : undefined;
}
