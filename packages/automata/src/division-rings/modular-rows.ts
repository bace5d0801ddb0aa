import { isPrime, LimitError, SMALL_PRIME_LIMIT, type ModularImage } from "@fstlearn/algebra";
import { ModularEchelon, Modulus } from "@fstlearn/linalg/internal";
import type { Word } from "@fstlearn/words";
import type { Automaton, SparseRow } from "../automaton.js";
import type { Rows } from "./rows.js";

// A row of μ(a) goes through the vector kernel if at least one entry in this many is nonzero.
const DENSE = 8;

/** μ(a): the rows of `denseStates` in full, and the other entries as runs of row, column and residue. */
interface ModularMatrix {
  readonly denseStates: number[];
  readonly denseRows: Float64Array[];
  readonly scattered: number[];
}

/** Rows modulo a prime, for a machine over that prime's field or over ℚ. */
export class ModularRows<T> implements Rows<Float64Array> {
  readonly letters: readonly Word[];
  readonly width: number;
  readonly starts: Float64Array[];
  readonly echelon: ModularEchelon;
  /** Whether the prime divides a denominator, which makes these rows useless. */
  isUndefined = false;
  private readonly matrices: ModularMatrix[];
  private readonly final: Float64Array;

  constructor(
    readonly modulus: Modulus,
    machine: Automaton<T>,
    readonly image: ModularImage<T>,
  ) {
    [this.letters, this.width] = [machine.alphabet.letters, machine.states];
    this.echelon = new ModularEchelon(modulus, this.width);
    this.starts = [this.dense(machine.initial)];
    this.final = Float64Array.from(machine.final, (weight) => this.residueOf(weight));
    this.matrices = this.letters.map((_, letter) => {
      const matrix: ModularMatrix = { denseStates: [], denseRows: [], scattered: [] };
      for (let from = 0; from < machine.states; from++) {
        const row = machine.row(from, letter);
        if (row.length * DENSE < this.width) {
          for (const { state, weight } of row) matrix.scattered.push(from, state, this.residueOf(weight));
        } else {
          matrix.denseStates.push(from);
          matrix.denseRows.push(this.dense(row));
        }
      }
      return matrix;
    });
  }

  step(row: Float64Array, letter: number): Float64Array {
    const { modulus } = this;
    const { denseStates, denseRows, scattered } = this.matrices[letter];
    const product = new Float64Array(this.width);
    modulus.addCombination(
      product,
      denseStates.map((state) => row[state]),
      denseRows,
    );
    for (let at = 0; at < scattered.length; at += 3) {
      const to = scattered[at + 1];
      product[to] = modulus.reduce(product[to] + row[scattered[at]] * scattered[at + 2]);
    }
    return product;
  }

  add(row: Float64Array): boolean {
    return this.echelon.add(row.slice());
  }

  /** `row · γ`, from 0 to p − 1. */
  finish(row: Float64Array): number {
    return this.modulus.canonical(this.modulus.dot(row, this.final, this.width));
  }

  /** A row written out in full. */
  dense(row: SparseRow<T>): Float64Array {
    const entries = new Float64Array(this.width);
    for (const { state, weight } of row) entries[state] = this.residueOf(weight);
    return entries;
  }

  private residueOf(weight: T): number {
    const residue = this.modulus.residueOf(this.image.toRational(weight));
    if (Number.isNaN(residue)) this.isUndefined = true;
    return residue;
  }
}

/** The rows of a machine over ℚ modulo one prime after another, each above 2^25. */
export function* imagesModuloPrimes<T>(
  machine: Automaton<T>,
  image: ModularImage<T>,
): Generator<ModularRows<T>, never> {
  for (let prime = SMALL_PRIME_LIMIT - 1; prime > SMALL_PRIME_LIMIT / 2; prime -= 2) {
    const rows = isPrime(prime) && new ModularRows(new Modulus(prime), machine, image);
    if (rows && !rows.isUndefined) yield rows;
  }
  throw new LimitError("size", "the weights are too long for all the primes of 26 bits together");
}
