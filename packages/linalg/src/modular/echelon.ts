import type { Modulus } from "./modulus.js";

/** As many rows as `Modulus` can add with one reduction. */
const GROUP = 8;

/**
 * A growing basis of rows modulo a prime, in echelon form. Pivots lie in the first `width` entries. Any further
 * entries are carried along, so that a caller can track coefficients in them.
 */
export class ModularEchelon {
  /** The basis. A row is one at its pivot, and zero before it and at the pivots of earlier rows. */
  readonly rows: Float64Array[] = [];
  /** The pivot of each row. */
  readonly pivots: number[] = [];

  constructor(
    private readonly modulus: Modulus,
    private readonly width: number,
  ) {}

  /** Subtracts basis rows from `row`, in place, until it is zero at every pivot. Says whether that leaves it zero. */
  reduce(row: Float64Array): boolean {
    const { modulus, rows, pivots } = this;
    const group: Float64Array[] = [];
    const factors: number[] = [];
    let from = row.length;
    for (let i = 0; i < rows.length; i++) {
      // The pending group is applied to this one entry now, and to the whole row when it is full.
      const pivot = pivots[i];
      let entry = row[pivot];
      for (let k = 0; k < group.length; k++) entry += factors[k] * group[k][pivot];
      entry = modulus.reduce(entry);
      if (entry === 0) continue;
      group.push(rows[i]);
      factors.push(-entry);
      if (pivot < from) from = pivot;
      if (group.length < GROUP) continue;
      modulus.addCombination(row, factors, group, from);
      group.length = factors.length = 0;
      from = row.length;
    }
    modulus.addCombination(row, factors, group, from);
    return this.firstNonzero(row) === this.width;
  }

  /** Reduces `row` in place. If it is independent, the basis takes it over. Says whether it was. */
  add(row: Float64Array): boolean {
    if (this.reduce(row)) return false;
    const pivot = this.firstNonzero(row);
    this.modulus.scale(row, this.modulus.inverse(row[pivot]));
    this.rows.push(row);
    this.pivots.push(pivot);
    return true;
  }

  private firstNonzero(row: Float64Array): number {
    let column = 0;
    while (column < this.width && row[column] === 0) column++;
    return column;
  }
}
