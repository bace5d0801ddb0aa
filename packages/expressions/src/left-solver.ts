import { ModularEchelon, type Modulus } from "@fstlearn/linalg/internal";

/** Rows of zeros. */
export const zeroRows = (height: number, width: number): Float64Array[] =>
  Array.from({ length: height }, () => new Float64Array(width));

/** The map b ↦ b · `matrix`⁻¹ modulo a prime, if the square matrix is invertible. */
export function leftSolver(
  modulus: Modulus,
  matrix: readonly Float64Array[],
): ((row: Float64Array) => Float64Array) | undefined {
  const size = matrix.length;
  const widened = (row: Float64Array): Float64Array => {
    const wide = new Float64Array(2 * size);
    wide.set(row);
    return wide;
  };
  const echelon = new ModularEchelon(modulus, size);
  if (!matrix.every((row, i) => echelon.add(widened(row).fill(-1, size + i, size + i + 1)))) return undefined;
  return (row) => {
    const wide = widened(row);
    echelon.reduce(wide);
    return wide.slice(size);
  };
}
