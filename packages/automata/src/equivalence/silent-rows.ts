import { Sketch, type Cells, type Point, type Space } from "@fstlearn/linalg/internal";
import type { SpanAtPoint } from "./search.js";

/**
 * The rows v with v μ(w) γ = ∅ for all words w up to some length, at one point. Where two machines agree, this is the
 * largest space that holds the rows of their difference, so in it those split furthest and stay smallest.
 */
export class SilentRows {
  private readonly sketch: Sketch;
  /** For each scalar column of a row, its entry in each vector of the search. */
  private readonly entries: Float64Array[];

  /** `backward` is the search of the columns μ(w) γ at this point. */
  constructor(
    private readonly point: Point,
    private readonly states: number,
    private readonly backward: SpanAtPoint,
  ) {
    this.sketch = Sketch.whole(point, states);
    const { rows } = backward.echelon;
    this.entries = Array.from({ length: this.sketch.width }, () => new Float64Array(rows.length));
    rows.forEach((row, i) => row.forEach((entry, j) => (this.entries[j][i] = entry)));
  }

  /** The space for the words of at most `length` letters. */
  upTo(length: number): Space {
    const { point, sketch, entries } = this;
    const count = this.backward.lengths.findLastIndex((other) => other <= length) + 1;
    const values = (cells: Cells, k: number, target: Float64Array = new Float64Array(count)): Float64Array => {
      point.modulus.addCombination(target, sketch.scalarRow(cells, k), entries);
      return target;
    };
    return {
      point,
      rank: this.states - Math.floor(count / point.size),
      residuals(cells) {
        if (values(cells, 0).some((entry) => entry !== 0)) return undefined;
        const residuals = new Float64Array(point.size * count);
        for (let k = 0; k < point.size; k++)
          values(cells, point.size + k, residuals.subarray(k * count, (k + 1) * count));
        return residuals;
      },
    };
  }
}
