/**
 * The linear algebra that the learner needs, around the invertible block H = F(X, Y). A row is indexed by Y and a
 * column by X. Rows only ever grow, so an implementation may remember what it derived from one.
 *
 * `Coordinates` is a row of left coefficients over X, in the implementation's own form.
 */
export interface LinearAlgebra<T, Coordinates> {
  /** Coordinates from an earlier epoch are void. */
  readonly epoch: number;
  /** `row · H⁻¹`. */
  solve(row: readonly T[]): Coordinates;
  /** `coordinates · M · H⁻¹`. It reads only the rows of M in the support. */
  advance(coordinates: Coordinates, rowOf: (state: number) => readonly T[]): Coordinates;
  /** The positions that are not zero. */
  support(coordinates: Coordinates): number[];
  /** Whether `coordinates · column = value`. The column is given on the `support` only. A "no" is certain. */
  predicts(coordinates: Coordinates, support: readonly number[], column: readonly T[], value: T): boolean;
  /** The first i with `rows[i] · H⁻¹ · column ≠ values[i]`, or −1. A find is certain. */
  findPivot(rows: readonly (readonly T[])[], column: readonly T[], values: readonly T[]): number;
  /** Extends H at a pivot. `block` is the new H, one larger. */
  border(block: readonly (readonly T[])[]): void;
}

/** Linear algebra without fingerprints: its coordinates are the weights of a machine. */
export interface ExactLinearAlgebra<T, Coordinates> extends LinearAlgebra<T, Coordinates> {
  /** The coordinates as ring elements. */
  weights(coordinates: Coordinates): readonly T[];
}
