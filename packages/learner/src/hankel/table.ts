import type { Teacher } from "@fstlearn/contracts";
import type { Alphabet, Word } from "@fstlearn/words";

/** F(`prefix`, Y). A row stays the same array as Y grows. */
interface TableRow<T> {
  readonly prefix: Word;
  readonly row: readonly T[];
}

/** F(X, `suffix`), and the same column on the frontier. */
interface Column<T> {
  readonly suffix: Word;
  readonly basis: readonly T[];
  readonly frontier: readonly T[];
}

/**
 * The part of the Hankel matrix F(x, y) = f(xy) that the learner keeps: the rows {ε} ∪ XΣ, on the columns Y. A state is
 * a position in X.
 */
export class HankelTable<T> {
  /** X. It is closed under prefixes, so its words are rows too. */
  readonly prefixes: Word[] = [];
  /** Y. */
  readonly suffixes: Word[] = [];
  private readonly states: { readonly row: T[]; readonly byLetter: T[][] }[] = [];
  private readonly outside: { readonly prefix: Word; readonly row: T[] }[] = [{ prefix: "", row: [] }];

  constructor(
    readonly teacher: Teacher<T>,
    public alphabet: Alphabet,
  ) {}

  /** F(x, Y), for the word x of a state: a row of H. */
  row(state: number): readonly T[] {
    return this.states[state].row;
  }

  /** F(xa, Y), for the word x of a state and the letter a. */
  shifted(state: number, letter: number): readonly T[] {
    return this.states[state].byLetter[letter];
  }

  /** The rows outside X, shortest first: the candidates for the next state. */
  get frontier(): readonly TableRow<T>[] {
    return this.outside;
  }

  /** F(`prefixes`, `suffixes`) in one batch, as a list of rows. */
  async ask(prefixes: readonly Word[], suffixes: readonly Word[]): Promise<T[][]> {
    const words: Word[] = [];
    for (const prefix of prefixes) for (const suffix of suffixes) words.push(prefix + suffix);
    const values = await this.teacher.answer(words);
    return prefixes.map((_, i) => values.slice(i * suffixes.length, (i + 1) * suffixes.length));
  }

  async column(suffix: Word): Promise<Column<T>> {
    const prefixes = [...this.prefixes, ...this.frontier.map(({ prefix }) => prefix)];
    const values = await this.teacher.answer(prefixes.map((prefix) => prefix + suffix));
    return { suffix, basis: values.slice(0, this.prefixes.length), frontier: values.slice(this.prefixes.length) };
  }

  /** Adds the rows for the letters that `alphabet` has after the present ones. If a query fails, nothing changes. */
  async widen(alphabet: Alphabet): Promise<void> {
    const letters = alphabet.letters.slice(this.alphabet.size);
    const successors = this.prefixes.flatMap((prefix) => letters.map((letter) => prefix + letter));
    const rows = await this.ask(successors, this.suffixes);
    rows.forEach((row, i) => {
      this.states[Math.floor(i / letters.length)].byLetter.push(row);
      this.outside.push({ prefix: successors[i], row });
    });
    this.outside.sort((a, b) => a.prefix.length - b.prefix.length);
    this.alphabet = alphabet;
  }

  /** Moves the frontier row at `position` into X, and adds a column to Y. If a query fails, nothing changes. */
  async grow(position: number, column: Column<T>): Promise<void> {
    const frontier = this.outside;
    const { prefix, row } = frontier[position];
    const successors = this.alphabet.letters.map((letter) => prefix + letter);
    const rows = await this.ask(successors, [...this.suffixes, column.suffix]);

    this.states.forEach(({ row }, i) => row.push(column.basis[i]));
    frontier.forEach(({ row }, i) => row.push(column.frontier[i]));
    frontier.splice(position, 1);
    this.prefixes.push(prefix);
    this.suffixes.push(column.suffix);
    this.states.push({ row, byLetter: rows });
    rows.forEach((row, letter) => frontier.push({ prefix: successors[letter], row }));
    frontier.sort((a, b) => a.prefix.length - b.prefix.length);
  }
}
