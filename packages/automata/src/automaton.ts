import { InputError, isZero, type Semiring } from "@fstlearn/algebra";
import type { Alphabet, Word } from "@fstlearn/words";

/** A nonzero entry of a row indexed by states. */
export interface Entry<T> {
  /** The state, counted from 0. */
  readonly state: number;
  /** Its weight. */
  readonly weight: T;
}

/** The nonzero entries of a row, in order of state. */
export type SparseRow<T> = readonly Entry<T>[];

/** One entry of the matrix μ(a). */
export interface Arc<T> {
  /** The source state. */
  readonly from: number;
  /** The position of the input letter in the alphabet. */
  readonly letter: number;
  /** The target state. */
  readonly to: number;
  /** What the arc multiplies by; in a transducer, what it writes. */
  readonly weight: T;
}

/** The parts of a machine, in any order. Entries for the same place are summed, and zeros are dropped. */
export interface AutomatonParts<T> {
  /** The input alphabet. */
  readonly alphabet: Alphabet;
  /** How many states there are. */
  readonly states: number;
  /** The row λ. */
  readonly initial: Iterable<Entry<T>>;
  /** The matrices μ(a). */
  readonly arcs: Iterable<Arc<T>>;
  /** The column γ. */
  readonly final: Iterable<Entry<T>>;
}

/** The parts of a machine, as arrays. */
export interface ListedParts<T> extends AutomatonParts<T> {
  /** The row λ. */
  readonly initial: SparseRow<T>;
  /** The matrices μ(a). */
  readonly arcs: readonly Arc<T>[];
  /** The column γ. */
  readonly final: SparseRow<T>;
}

const EMPTY_ROW: SparseRow<never> = [];

/** Sums the entries for each state, and drops zeros. */
export function sparseRow<T>(semiring: Semiring<T>, entries: Iterable<Entry<T>>): SparseRow<T> {
  const row: Entry<T>[] = [];
  for (const { state, weight } of [...entries].sort((a, b) => a.state - b.state)) {
    row.push({ state, weight: row.at(-1)?.state === state ? semiring.add(row.pop()!.weight, weight) : weight });
  }
  return row.filter(({ weight }) => !isZero(semiring, weight));
}

/** A multiplicity automaton (λ, μ, γ) over any semiring: it computes f(w) = λ μ(w) γ. Sparse and immutable. */
export class Automaton<T> {
  /** The input alphabet. */
  readonly alphabet: Alphabet;
  /** How many states there are. */
  readonly states: number;
  /** The row λ. */
  readonly initial: SparseRow<T>;
  /** `transitions[letter][state]` is that state's row of μ(letter). */
  readonly transitions: readonly (readonly SparseRow<T>[])[];
  /** The column γ, with a weight for every state. */
  readonly final: readonly T[];

  constructor(
    /** The semiring of the weights. */
    readonly semiring: Semiring<T>,
    { alphabet, states, initial, arcs, final }: AutomatonParts<T>,
  ) {
    const checked = (index: number, kind = "state", size = states): number => {
      if (Number.isInteger(index) && index >= 0 && index < size) return index;
      throw new InputError(`there is no ${kind} ${index}: the machine has ${size}, counted from 0`);
    };
    const rows = alphabet.letters.map(() => new Array<Entry<T>[] | undefined>(states).fill(undefined));
    for (const { from, letter, to, weight } of arcs) {
      (rows[checked(letter, "letter", alphabet.size)][checked(from)] ??= []).push({ state: checked(to), weight });
    }
    const column = new Array<T>(states).fill(semiring.zero);
    for (const { state, weight } of final) column[state] = semiring.add(column[checked(state)], weight);

    this.alphabet = alphabet;
    this.states = states;
    this.initial = sparseRow(
      semiring,
      Array.from(initial, ({ state, weight }) => ({ state: checked(state), weight })),
    );
    this.transitions = rows.map((matrix) =>
      matrix.map((row) =>
        !row ? EMPTY_ROW : row.length === 1 && !isZero(semiring, row[0].weight) ? [row[0]] : sparseRow(semiring, row),
      ),
    );
    this.final = column;
  }

  /** A state's row of μ(letter): where the letter leads from it, and with what weights. */
  row(state: number, letter: number): SparseRow<T> {
    return this.transitions[letter][state];
  }

  /** Every arc, by source state, then letter, then target. */
  *arcs(): Generator<Arc<T>> {
    for (let from = 0; from < this.states; from++) {
      for (let letter = 0; letter < this.alphabet.size; letter++) {
        for (const { state, weight } of this.transitions[letter][from]) yield { from, letter, to: state, weight };
      }
    }
  }

  /** The parts from which an equal machine is built. Spread them to build a changed one. */
  parts(): ListedParts<T> {
    const final = this.final.map((weight, state) => ({ state, weight }));
    const { alphabet, states, initial } = this;
    return { alphabet, states, initial, arcs: [...this.arcs()], final: sparseRow(this.semiring, final) };
  }

  /** `row · μ(letter)`. */
  step(row: SparseRow<T>, letter: number): SparseRow<T> {
    const entries: Entry<T>[] = [];
    for (const source of row) {
      for (const { state, weight } of this.transitions[letter][source.state]) {
        entries.push({ state, weight: this.semiring.multiply(source.weight, weight) });
      }
    }
    return sparseRow(this.semiring, entries);
  }

  /** `row · γ`. */
  finish(row: SparseRow<T>): T {
    const { semiring, final } = this;
    return row.reduce(
      (sum, { state, weight }) => semiring.add(sum, semiring.multiply(weight, final[state])),
      semiring.zero,
    );
  }

  /** f(word) = λ μ(word) γ. */
  evaluate(word: Word): T {
    return this.finish(this.alphabet.indices(word).reduce((row, letter) => this.step(row, letter), this.initial));
  }
}
