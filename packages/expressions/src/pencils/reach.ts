// The modular half of minimisation. It only proposes: minimize.ts checks each proposal exactly.
import { ModularEchelon, type Point } from "@fstlearn/linalg/internal";
import { leftSolver } from "../left-solver.js";
import { randomMultiplier, randomValue, residues } from "./modular.js";
import type { Pencil } from "./pencil.js";

/** The least space S of constant rows for which u and all S·Lₓ lie in a space S′ of the same dimension. */
export interface Reach {
  /** A basis of S. */
  readonly source: ModularEchelon;
  /** A basis of S′. */
  readonly image: ModularEchelon;
}

/**
 * Finds the {@link Reach} modulo the point's prime, unless φ(L) is singular. For any such S, φ(L) maps S ⊗ Kᵈ onto
 * S′ ⊗ Kᵈ, so the preimages of S′ are forced into S (a Wong sequence). The result therefore does not depend on the
 * point, and the identities of small matrices play no part.
 */
export function reach({ start, rows }: Pencil, point: Point): Reach | undefined {
  const { modulus, size: d } = point;
  const n = rows.length;
  const solve = leftSolver(modulus, randomValue(rows, point));
  if (!solve) return undefined;

  const timesRandomValue = randomMultiplier(rows, point);
  const [source, image] = [new ModularEchelon(modulus, n), new ModularEchelon(modulus, n)];
  image.add(residues(start, n, point));

  const pullBack = (known: Float64Array[]): boolean => {
    const probe = new Float64Array(n * d);
    for (let k = 0; k < d; k++) randomCombination(point, known).forEach((entry, j) => (probe[j * d + k] = entry));
    const preimage = solve(probe);
    let grew = false;
    for (let k = 0; k < d; k++) {
      const slice = new Float64Array(n);
      for (let j = 0; j < n; j++) slice[j] = preimage[j * d + k];
      grew = source.add(slice) || grew;
    }
    return grew;
  };
  const pushForward = (known: Float64Array[]): boolean => image.add(timesRandomValue(randomCombination(point, known)));

  // The newest rows nearly always give something new, and cost less to combine than all of them.
  while (image.rows.length < n) {
    if (source.rows.length < image.rows.length) {
      if (!pullBack(image.rows.slice(-d))) pullBack(image.rows);
    } else if (source.rows.length === 0 || !(pushForward(source.rows.slice(-d)) || pushForward(source.rows))) {
      break;
    }
  }
  return { source, image };
}

function randomCombination(point: Point, rows: readonly Float64Array[]): Float64Array {
  const combination = new Float64Array(rows[0].length);
  point.modulus.addCombination(combination, point.randomVector(rows.length), rows);
  return combination;
}
