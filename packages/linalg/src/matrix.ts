import { InputError, isZero, type Semiring } from "@fstlearn/algebra";

/** A matrix as a list of rows. */
export type Matrix<T> = readonly (readonly T[])[];

/** The identity matrix of a size. */
export function identity<T>({ zero, one }: Semiring<T>, size: number): T[][] {
  return Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => (i === j ? one : zero)));
}

/** Rows for columns. Without commutativity, the transpose of a product is not the product of the transposes. */
export function transpose<T>(matrix: Matrix<T>): T[][] {
  return (matrix[0] ?? []).map((_, j) => matrix.map((row) => row[j]));
}

/** A row times a column. */
export function dot<T>(semiring: Semiring<T>, row: readonly T[], column: readonly T[]): T {
  if (row.length !== column.length) {
    throw new InputError(`cannot multiply a row of ${row.length} entries by a column of ${column.length}`);
  }
  return row.reduce(
    (sum, entry, i) => (isZero(semiring, entry) ? sum : semiring.add(sum, semiring.multiply(entry, column[i]))),
    semiring.zero,
  );
}

/** `left · right`. */
export function multiplyMatrices<T>(semiring: Semiring<T>, left: Matrix<T>, right: Matrix<T>): T[][] {
  const columns = transpose(right);
  return left.map((row) => columns.map((column) => dot(semiring, row, column)));
}
