import type { StepBudget } from "@fstlearn/contracts";
import { multisets, type Term } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Move } from "../../constructions/explore.js";
import { branches } from "../../constructions/residuals.js";
import type { Basis } from "./basis.js";
import {
  addMultiple,
  combine,
  contentOf,
  countIn,
  divided,
  negated,
  signedEntries,
  quotients,
  sizeOf,
  toVector,
  type Vector,
} from "./vector.js";

/** A candidate state: a function whose counts on the samples are natural numbers. */
export interface Piece {
  /** Its coefficients in the basis, which define it exactly. */
  readonly row: Vector;
  /** Its value on each sample. */
  readonly values: Vector;
  /** The number of terms in `values`. */
  readonly size: number;
  /** A sample on which it has a value, or −1. Most rows that do not contain the piece have none there. */
  readonly firstSample: number;
}

const pieceOf = (row: Vector, values: Vector): Piece => ({
  row,
  values,
  size: sizeOf(values),
  firstSample: values.keys().next().value ?? -1,
});

/** The greatest whole c for which `target − c · prefix · piece` has no negative count; 0 if the counts are huge. */
function timesContained(target: Vector, prefix: Word, piece: Vector, budget: StepBudget): number {
  let least = Number.MAX_SAFE_INTEGER;
  for (const [sample, weight] of piece) {
    budget.spend(weight.length);
    const present = target.get(sample) ?? multisets.zero;
    for (const { word, count } of weight) {
      const found = countIn(present, prefix + word);
      if (typeof found !== "number" || typeof count !== "number" || found < count) return 0;
      least = Math.min(least, (found - (found % count)) / count);
    }
  }
  return least;
}

/** A growing stock of pieces. */
export class Pieces {
  private largestFirst: Piece[] = [];

  /** Starts with the functions of the basis that look positive. */
  constructor(private readonly basis: Basis) {
    this.refine(basis.values.map((_, state) => new Map([[state, multisets.one]])));
  }

  /**
   * Drops the pieces that new samples have refuted, and takes the smaller pieces out of the larger. Fewer and finer
   * pieces then cover as much, and differences come up that no pair of basis functions shows.
   */
  refine(more: readonly Vector[] = []): void {
    const { values: functions, budget } = this.basis;
    let stock = [...more, ...this.largestFirst.map(({ row }) => row)]
      .map((row) => pieceOf(row, combine(row, functions, budget)))
      .filter(({ values }) => signedEntries(values).length === 0);
    for (let before = Infinity; stock.length < before; stock = this.largestFirst) {
      before = stock.length;
      this.largestFirst = [];
      for (const { row, values } of stock.sort((a, b) => a.size - b.size)) this.express(row, values);
    }
  }

  /**
   * Writes a row, whose `values` have natural counts, exactly as a positive sum of pieces. What the stock does not
   * cover joins it. Both arguments are used up.
   */
  express(row: Vector, values: Vector): Move<Piece>[] {
    const moves = this.takePieces(row, values);
    const rest = branches([...row].map(([state, weight]) => ({ state, weight })));
    for (const [branch, [{ word }]] of rest) {
      const part = toVector(branch);
      const partValues = word ? combine(part, this.basis.values, this.basis.budget) : values;
      const inner = rest.length > 1 ? this.express(part, partValues) : [this.add(part, partValues)];
      for (const [piece, weight] of inner) moves.push([piece, multisets.multiply(multisets.term(word), weight)]);
    }
    return moves;
  }

  /** Subtracts as much of each piece as fits. */
  private takePieces(row: Vector, values: Vector): Move<Piece>[] {
    const { budget } = this.basis;
    const moves: Move<Piece>[] = [];
    budget.spend(this.largestFirst.length >> 2);
    for (const piece of this.largestFirst) {
      if (piece.values.size > values.size) continue;
      const present = values.get(piece.firstSample);
      if (!present) continue;
      for (const { word } of quotients(present, piece.values.get(piece.firstSample)![0])) {
        const factor: Term = { word, count: timesContained(values, word, piece.values, budget) };
        if (factor.count === 0) continue;
        addMultiple(row, negated(factor), piece.row, budget);
        addMultiple(values, negated(factor), piece.values, budget);
        moves.push([piece, [factor]]);
      }
    }
    return moves;
  }

  /** Stocks a row, divided by the common factor of its values, and gives the move that stands for the row. */
  private add(row: Vector, values: Vector): Move<Piece> {
    const content = contentOf(values);
    const piece = pieceOf(divided(row, content), divided(values, content));
    this.largestFirst.push(piece);
    this.largestFirst.sort((a, b) => b.size - a.size);
    return [piece, multisets.term("", content)];
  }
}
