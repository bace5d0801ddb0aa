import { isZero, subtract, type DivisionRing } from "@fstlearn/algebra";
import { dot, type Matrix } from "@fstlearn/linalg";
import type { ExactLinearAlgebra } from "./linear-algebra.js";

/** Exact elimination over any division ring: the paper as written. */
export class RingAlgebra<T> implements ExactLinearAlgebra<T, T[]> {
  readonly epoch = 0;
  private inverse: T[][] = [];

  constructor(private readonly ring: DivisionRing<T>) {}

  solve(row: readonly T[]): T[] {
    return this.combine(row, (i) => this.inverse[i]);
  }

  advance(coordinates: T[], rowOf: (state: number) => readonly T[]): T[] {
    return this.solve(this.combine(coordinates, rowOf));
  }

  support(coordinates: T[]): number[] {
    return [...coordinates.keys()].filter((i) => !isZero(this.ring, coordinates[i]));
  }

  predicts(coordinates: T[], support: readonly number[], column: readonly T[], value: T): boolean {
    const row = support.map((i) => coordinates[i]);
    return this.ring.equals(dot(this.ring, row, column), value);
  }

  findPivot(rows: Matrix<T>, column: readonly T[], values: readonly T[]): number {
    const solution = this.solveRight(column);
    return rows.findIndex((row, i) => !this.ring.equals(dot(this.ring, row, solution), values[i]));
  }

  border(block: Matrix<T>): void {
    const { ring } = this;
    const size = this.inverse.length;
    const column = block.slice(0, size).map((row) => row[size]);
    const left = this.solve(block[size].slice(0, size));
    const scale = ring.inverse(subtract(ring, block[size][size], dot(ring, left, column)));
    const last = [...left.map((entry) => ring.negate(ring.multiply(scale, entry))), scale];
    this.inverse = this.solveRight(column).map((factor, i) =>
      last.map((entry, j) => subtract(ring, j < size ? this.inverse[i][j] : ring.zero, ring.multiply(factor, entry))),
    );
    this.inverse.push(last);
  }

  weights(coordinates: T[]): readonly T[] {
    return coordinates;
  }

  private solveRight(column: readonly T[]): T[] {
    return this.inverse.map((row) => dot(this.ring, row, column));
  }

  private combine(factors: readonly T[], rowOf: (state: number) => readonly T[]): T[] {
    const { ring } = this;
    const support = this.support([...factors]);
    return this.inverse.map((_, j) =>
      support.reduce((sum, i) => ring.add(sum, ring.multiply(factors[i], rowOf(i)[j])), ring.zero),
    );
  }
}
