import type { Teacher } from "@fstlearn/contracts";
import type { Alphabet, Word } from "@fstlearn/words";

/** The part of the Hankel matrix F(x, y) = f(xy) that the learner keeps: the rows {ε} ∪ XΣ, on the columns Y. */
export class HankelTable<T> {
  /** X. It is closed under prefixes, so its words are rows too. */
  readonly prefixes: Word[] = [];
  /** Y. */
  readonly suffixes: Word[] = [];
  /** H = F(X, Y). */
  readonly block: T[][] = [];
  /** For each letter a, Hₐ = F(Xa, Y). */
  readonly shifted: T[][][];
  /** The rows outside X, shortest first: the candidates for the next state. */
  readonly frontier: { readonly prefix: Word; readonly row: T[] }[] = [{ prefix: "", row: [] }];

  constructor(
    readonly teacher: Teacher<T>,
    readonly alphabet: Alphabet,
  ) {
    this.shifted = alphabet.letters.map(() => []);
  }

  /** F(`prefixes`, `suffixes`) in one batch, as a list of rows. */
  async ask(prefixes: readonly Word[], suffixes: readonly Word[]): Promise<T[][]> {
    const words: Word[] = [];
    for (const prefix of prefixes) for (const suffix of suffixes) words.push(prefix + suffix);
    const values = await this.teacher.answer(words);
    return prefixes.map((_, i) => values.slice(i * suffixes.length, (i + 1) * suffixes.length));
  }

  /** F(X, `suffix`), and the same column on the frontier. */
  async column(suffix: Word): Promise<{ suffix: Word; basis: T[]; frontier: T[] }> {
    const prefixes = [...this.prefixes, ...this.frontier.map(({ prefix }) => prefix)];
    const values = await this.teacher.answer(prefixes.map((prefix) => prefix + suffix));
    return { suffix, basis: values.slice(0, this.prefixes.length), frontier: values.slice(this.prefixes.length) };
  }

  /** Moves the frontier row at `position` into X, and adds a column to Y. If a query fails, nothing changes. */
  async grow(position: number, column: Awaited<ReturnType<HankelTable<T>["column"]>>): Promise<void> {
    const { frontier } = this;
    const { prefix, row } = frontier[position];
    const successors = this.alphabet.letters.map((letter) => prefix + letter);
    const rows = await this.ask(successors, [...this.suffixes, column.suffix]);

    this.block.forEach((row, i) => row.push(column.basis[i]));
    frontier.forEach(({ row }, i) => row.push(column.frontier[i]));
    frontier.splice(position, 1);
    this.prefixes.push(prefix);
    this.suffixes.push(column.suffix);
    this.block.push(row);
    rows.forEach((row, letter) => {
      this.shifted[letter].push(row);
      frontier.push({ prefix: successors[letter], row });
    });
    frontier.sort((a, b) => a.prefix.length - b.prefix.length);
  }
}
