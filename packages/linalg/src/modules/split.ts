import type { Rational } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import type { Fingerprints } from "../fingerprints/fingerprints.js";
import { Misled } from "../fingerprints/misled.js";
import type { Point } from "../fingerprints/point.js";
import { Lifting } from "../modular/lifting.js";
import { addRows, after, degree, firstLetters, primitive, withoutCommonPrefix, type Cells, type Row } from "./row.js";
import { SignatureBasis, signatureOf } from "./signatures.js";
import type { Space } from "./span.js";

/** With fewer points, an accident is far likelier than huge coefficients, and far cheaper to rule out. */
const POINTS_BEFORE_LIFTING = 4;

interface Graded extends Row {
  readonly degree: number;
}

const graded = (row: Row): Graded => ({ cells: row.cells, recipe: row.recipe, degree: degree(row.cells) });

const sameRow = (left: Graded, right: Graded): boolean =>
  left.degree === right.degree && left.cells.every((cell, j) => multisets.equals(cell, right.cells[j]));

/**
 * Split: turns rows of a space V of dimension r into at most r rows that generate them, with multisets for
 * coefficients. Each step is exact and only enlarges the module, so the generators always give every row that was
 * added. Fingerprints only choose the steps; when they fail, a method throws {@link Misled} and the object is spent.
 */
export class Splitter {
  private readonly kept: Graded[] = [];
  /** V at several points for each prime. Primes after the first only serve to lift large coefficients. */
  private readonly views: Space[][] = [];
  private readonly signatures: SignatureBasis;
  /** The dimension r of V. */
  readonly rank: number;

  constructor(
    private readonly fingerprints: Fingerprints,
    /** Builds V at a point. */
    private readonly spaceAt: (point: Point) => Space,
    /** The points to steer by. They share a prime. */
    points = fingerprints.draw(fingerprints.points),
    /** Shortens the recipe of a new row. */
    private readonly prune: (row: Row) => Row = (row) => row,
  ) {
    const [space] = (this.views[0] = points.map(spaceAt));
    this.rank = space.rank;
    this.signatures = new SignatureBasis(space.point.modulus, this.rank);
  }

  /** The current generators. A row that stays a generator stays the same object. */
  get generators(): readonly Row[] {
    return [...this.kept];
  }

  /** Enlarges the module by those of `rows` that lie in V, and returns the others. */
  add<Given extends Row>(rows: readonly Given[]): Given[] {
    const outside: Given[] = [];
    const queue = rows.map((given): [Graded, Given?] => [graded(withoutCommonPrefix(given)), given]);
    while (queue.length > 0) {
      this.fingerprints.checkpoint();
      const lowest = queue.reduce((best, [row], i) => (row.degree < queue[best][0].degree ? i : best), 0);
      const [[row, given]] = queue.splice(lowest, 1);
      if (row.degree < 0 || this.kept.some((other) => sameRow(row, other))) continue;
      const signature = signatureOf(this.view(0), row.cells);
      if (signature) queue.push(...this.insert(row, signature).map((piece): [Graded] => [piece]));
      else if (given) outside.push(given);
      else throw new Misled("a relation holds at these points only", "points");
    }
    return outside;
  }

  /** Keeps the row, or splits a relation into rows of lower degree than the highest in it, which is dropped. */
  private insert(row: Graded, signature: Float64Array): Graded[] {
    const { kept } = this;
    const relation = this.signatures.add(signature);
    if (!relation) {
      if (kept.push(row) > this.rank) throw new Misled("there are more generators than the rank");
      return [];
    }
    const support = [...relation.keys()].filter((i) => relation[i] !== 0);
    const factors = this.lift(row.cells, support, relation);
    const sum = support.reduce<Row>((sum, i, k) => addRows(sum, factors[k], kept[i]), row);
    const letters = firstLetters(sum.cells);
    if (letters.has("")) throw new Misled("a constant term vanishes modulo this prime only");

    const highest = support.reduce((best, i) => (kept[i].degree > (kept[best] ?? row).degree ? i : best), -1);
    if (highest >= 0) {
      this.signatures.exchange(highest, relation);
      kept[highest] = row;
    }
    return [...letters].map((letter) => graded(this.prune(primitive(withoutCommonPrefix(after(letter, sum))))));
  }

  /** The relation's rational coefficients, from as many primes as they need. */
  private lift(cells: Cells, support: readonly number[], relation: Float64Array): Rational[] {
    const lifting = new Lifting();
    let residues = support.map((i) => relation[i]);
    for (let prime = 0; ; prime++) {
      lifting.include(this.view(prime)[0].point.modulus, residues);
      const factors = lifting.rationals();
      if (factors) return factors;
      if (this.views[0].length < POINTS_BEFORE_LIFTING)
        throw new Misled("a relation has no small coefficients", "points");

      const spaces = this.view(prime + 1);
      const basis = new SignatureBasis(spaces[0].point.modulus, support.length);
      const relations = [...support.map((i) => this.kept[i].cells), cells].map((member) => {
        const signature = signatureOf(spaces, member);
        if (!signature) throw new Misled("the points disagree about the space");
        return basis.add(signature);
      });
      const next = relations.pop();
      if (next?.length !== support.length) throw new Misled("a relation holds at these points only", "points");
      residues = [...next];
    }
  }

  private view(index: number): Space[] {
    if (index < this.views.length) return this.views[index];
    // The usual number of points fixes a relation's coefficients; as many again show whether they depend on the points.
    const points = this.fingerprints.draw(2 * this.views[0].length);
    return (this.views[index] = points.map(this.spaceAt));
  }
}
