import type { Point } from "@fstlearn/linalg/internal";
import type { Word } from "@fstlearn/words";
import { zeroRows } from "../left-solver.js";
import type { Vector } from "./pencil.js";

/** A constant vector modulo the point's prime. */
export function residues(vector: Vector, length: number, point: Point): Float64Array {
  const entries = new Float64Array(length);
  vector.forEach(([{ count }], at) => (entries[at] = point.residueOf(count)));
  return entries;
}

/** A square matrix of degree at most 1, with a random d × d matrix for each letter. */
export function randomValue(matrix: readonly Vector[], point: Point): Float64Array[] {
  const d = point.size;
  const rows = zeroRows(matrix.length * d, matrix.length * d);
  matrix.forEach((row, i) => {
    const block = rows.slice(i * d, (i + 1) * d);
    for (const [j, entry] of row) point.addImage(entry, block, j * d);
  });
  return rows;
}

/** Multiplies a row by a matrix of degree at most 1, with new random numbers for ε and each letter at every call. */
export function randomMultiplier(matrix: readonly Vector[], point: Point): (row: Float64Array) => Float64Array {
  const { modulus } = point;
  // For each letter, runs of row, column and residue.
  const byLetter = new Map<Word, number[]>();
  for (const [i, row] of matrix.entries()) {
    for (const [j, entry] of row) {
      for (const { word, count } of entry) {
        if (!byLetter.has(word)) byLetter.set(word, []);
        byLetter.get(word)!.push(i, j, point.residueOf(count));
      }
    }
  }
  return (row) => {
    const product = new Float64Array(row.length);
    for (const entries of byLetter.values()) {
      const factor = modulus.reduce(point.random.below(modulus.prime));
      for (let at = 0; at < entries.length; at += 3) {
        const term = modulus.reduce(row[entries[at]] * entries[at + 2]) * factor;
        product[entries[at + 1]] = modulus.reduce(product[entries[at + 1]] + term);
      }
    }
    return product;
  };
}
