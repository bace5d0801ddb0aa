import { arcsByLetter, type Transducer } from "@fstlearn/automata";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";

/** The arcs of one character: its matrix μ(c). */
export type Matrix = readonly { readonly from: number; readonly to: number; readonly weight: Multiset }[];

/** What is written on the way to each state, or from it to the end. Zeros are left out. */
export type Vector = ReadonlyMap<number, Multiset>;

function accumulate(vector: Map<number, Multiset>, state: number, weight: Multiset): void {
  const sum = vector.has(state) ? multisets.add(vector.get(state)!, weight) : weight;
  if (sum.length > 0) vector.set(state, sum);
  else vector.delete(state);
}

/** `row · matrix`. */
export function forward(row: Vector, matrix: Matrix): Vector {
  const next = new Map<number, Multiset>();
  for (const { from, to, weight } of matrix)
    if (row.has(from)) accumulate(next, to, multisets.multiply(row.get(from)!, weight));
  return next;
}

function backward(matrix: Matrix, column: Vector): Vector {
  const next = new Map<number, Multiset>();
  for (const { from, to, weight } of matrix)
    if (column.has(to)) accumulate(next, from, multisets.multiply(weight, column.get(to)!));
  return next;
}

/** `row · column`. */
export function dot(row: Vector, column: Vector): Multiset {
  let sum = multisets.zero;
  for (const [state, weight] of row)
    if (column.has(state)) sum = multisets.add(sum, multisets.multiply(weight, column.get(state)!));
  return sum;
}

/** Runs a hypothesis from either end, over its own letters and the characters that have been solved since. */
export class Paths {
  /** μ(c), for each character whose matrix is known exactly. */
  readonly matrices = new Map<string, Matrix>();
  private readonly rows = new Map<Word, Vector>();
  private readonly columns = new Map<Word, Vector>();

  constructor(readonly machine: Transducer) {
    arcsByLetter(machine).forEach((arcs, letter) => this.matrices.set(machine.alphabet.symbols[letter], arcs));
    this.rows.set("", new Map(machine.initial.map(({ state, weight }) => [state, weight])));
    this.columns.set("", new Map([...machine.final.entries()].filter(([, weight]) => weight.length > 0)));
  }

  /** λ μ(word). */
  after(word: Word): Vector {
    const step = (row: Vector, letter: string): Vector => forward(row, this.matrices.get(letter)!);
    return this.rows.get(word) ?? this.rows.set(word, [...word].reduce(step, this.rows.get("")!)).get(word)!;
  }

  /** μ(word) γ. */
  before(word: Word): Vector {
    const step = (column: Vector, letter: string): Vector => backward(this.matrices.get(letter)!, column);
    return (
      this.columns.get(word) ?? this.columns.set(word, [...word].reduceRight(step, this.columns.get("")!)).get(word)!
    );
  }

  /** The value of a character with this matrix between two words. */
  between(before: Word, matrix: Matrix, after: Word): Multiset {
    return dot(forward(this.after(before), matrix), this.before(after));
  }
}
