import type { Point } from "../fingerprints/point.js";
import { withRoom } from "../modular/inverse.js";
import type { Cells } from "./row.js";

/** With one bucket each, two columns that share it could not be told apart. */
const BUCKETS_PER_COLUMN = 2;

interface HashedColumn {
  readonly column: number;
  /** The cell's matrix is applied to this one vector. */
  readonly direction: Float64Array;
  readonly buckets: readonly number[];
  readonly factors: Float64Array;
}

/** The 2d scalar rows of a row's image, d plain and d twisted, as far as they have been computed. */
interface Image {
  readonly kept: Float64Array[];
  readonly buckets: Float64Array[];
  keptColumns: number;
  hashedColumns: number;
}

/**
 * A linear map from rows to scalar rows, at one point. Kept columns give d scalar columns each; all others are hashed
 * into a fixed number of buckets, so that elimination does not depend on how many there are. Columns may be added at
 * any time: a row that has grown in place is fingerprinted on its new cells only.
 */
export class Sketch {
  private readonly kept: number[] = [];
  private readonly hashed: HashedColumn[] = [];
  private readonly images = new WeakMap<Cells, Image>();
  private columns = 0;

  constructor(
    /** The point. */
    readonly point: Point,
    /** How many buckets there are. Over all points, they must outnumber the rows that are to be told apart. */
    readonly bucketCount = 0,
  ) {}

  /** The sketch that keeps all of its `columns`. */
  static whole(point: Point, columns: number): Sketch {
    return new Sketch(point).cover(columns, [...new Array<void>(columns).keys()]);
  }

  /** The length of a scalar row. */
  get width(): number {
    return this.point.size * this.kept.length + this.bucketCount;
  }

  /** Covers this many columns. `kept` continues the list of the last call; the rows must have full rank on it. */
  cover(columns: number, kept: readonly number[]): this {
    const { point } = this;
    const isKept = new Set(kept);
    for (const column of kept.slice(this.kept.length)) this.kept.push(column);
    for (; this.columns < columns; this.columns++) {
      if (isKept.has(this.columns)) continue;
      this.hashed.push({
        column: this.columns,
        direction: point.randomVector(point.size),
        buckets: Array.from({ length: BUCKETS_PER_COLUMN }, () => point.random.below(this.bucketCount)),
        factors: point.randomVector(BUCKETS_PER_COLUMN),
      });
    }
    return this;
  }

  /** A fresh copy of the scalar row `k`. From d to 2d − 1, each word's first letter has its twisted matrix. */
  scalarRow(cells: Cells, k: number): Float64Array {
    const image = this.imageOf(cells);
    const row = new Float64Array(this.width);
    const firstBucket = row.length - this.bucketCount;
    row.set(image.kept[k].subarray(0, firstBucket));
    row.set(image.buckets[k], firstBucket);
    return row;
  }

  private imageOf(cells: Cells): Image {
    const { size } = this.point;
    let image = this.images.get(cells);
    if (!image) {
      image = {
        kept: this.blank(size * this.kept.length),
        buckets: this.blank(this.bucketCount),
        keptColumns: 0,
        hashedColumns: 0,
      };
      this.images.set(cells, image);
    }
    if (image.keptColumns < this.kept.length) this.addKept(cells, image);
    if (image.hashedColumns < this.hashed.length) this.addHashed(cells, image);
    return image;
  }

  private addKept(cells: Cells, image: Image): void {
    const { point, kept } = this;
    image.kept.forEach((row, k) => (image.kept[k] = withRoom(row, point.size * kept.length)));
    const [plain, twisted] = [image.kept.slice(0, point.size), image.kept.slice(point.size)];
    for (let i = image.keptColumns; i < kept.length; i++)
      point.addImage(cells[kept[i]], plain, point.size * i, twisted);
    image.keptColumns = kept.length;
  }

  private addHashed(cells: Cells, image: Image): void {
    const { point, hashed } = this;
    const products = this.blank(hashed.length - image.hashedColumns);
    const [plain, twisted] = [products.slice(0, point.size), products.slice(point.size)];
    for (let i = image.hashedColumns, at = 0; i < hashed.length; i++, at++) {
      const { column, direction, buckets, factors } = hashed[i];
      if (cells[column].length === 0) continue;
      point.addProduct(cells[column], direction, plain, at, twisted);
      for (let k = 0; k < products.length; k++) {
        const row = image.buckets[k];
        for (let b = 0; b < BUCKETS_PER_COLUMN; b++) {
          row[buckets[b]] = point.modulus.reduce(row[buckets[b]] + factors[b] * products[k][at]);
        }
      }
    }
    image.hashedColumns = hashed.length;
  }

  private blank(length: number): Float64Array[] {
    const rows = 2 * this.point.size;
    const all = new Float64Array(rows * length);
    return Array.from({ length: rows }, (_, k) => all.subarray(k * length, (k + 1) * length));
  }
}
