import type { Alphabet, Word } from "@fstlearn/words";
import type { AnswerCache } from "../cache.js";
import type { LinearAlgebra } from "./linear-algebra.js";
import { HankelTable } from "./table.js";

/**
 * The learner of Beimel et al., which Oncina carries over to division rings. It keeps prefixes X and suffixes Y with
 * H = F(X, Y) invertible. Its hypothesis is λ = F(ε, Y) H⁻¹, μ(a) = F(Xa, Y) H⁻¹, γ = F(X, ε). A pair (x, y) with
 * f(xy) ≠ F(x, Y) H⁻¹ F(X, y) is a pivot, and adding it raises the rank by one.
 */
export class HankelBasis<T, Coordinates> {
  readonly table: HankelTable<T>;
  /** The rank that the answers prove. It is ahead of |X| only when a limit refused the next state. */
  provenRank = 0;

  constructor(
    readonly cache: AnswerCache<T>,
    alphabet: Alphabet,
    readonly algebra: LinearAlgebra<T, Coordinates>,
  ) {
    this.table = new HankelTable(cache, alphabet);
  }

  /** Adds the first pivot in the column `suffix`, and says whether there was one. */
  async addPivotIn(suffix: Word): Promise<boolean> {
    const { table, algebra } = this;
    const column = await table.column(suffix);
    const rows = table.frontier.map(({ row }) => row);
    const position = algebra.findPivot(rows, column.basis, column.frontier);
    if (position < 0) return false;
    this.provenRank = table.prefixes.length + 1;
    this.cache.budget.checkStates(this.provenRank);
    await table.grow(position, column);
    algebra.border(table.prefixes.map((_, state) => table.row(state)));
    return true;
  }

  /**
   * A suffix of `word` whose column holds a pivot, unless the hypothesis seems right on `word`. Over the splits
   * `word` = uv, the value λ μ(u) F(X, v) runs from f(`word`) to the hypothesis' value. Where it changes, at u = u′a,
   * some row xᵢa is mispredicted in the column v.
   */
  async findBreakpoint(word: Word): Promise<Word | undefined> {
    const letters = [...word];
    const [value] = await this.cache.answer([word]);
    const reached = [...this.run(word)];
    const isRightAt = (split: number): Promise<boolean> =>
      this.gives(reached[split], letters.slice(split).join(""), value);

    if (await isRightAt(letters.length)) return undefined;
    if (this.table.prefixes.length === 0) return word;
    let [right, wrong] = [0, letters.length];
    while (wrong - right > 1) {
      const middle = (right + wrong) >> 1;
      if (await isRightAt(middle)) right = middle;
      else wrong = middle;
    }
    return letters.slice(wrong).join("");
  }

  /** Whether the hypothesis is certainly wrong on `word`. */
  async isWrongOn(word: Word): Promise<boolean> {
    const [value] = await this.cache.answer([word]);
    let last!: Coordinates;
    for (last of this.run(word));
    return !(await this.gives(last, "", value));
  }

  /**
   * Adds pivots until the hypothesis seems right on `word`, and says whether there were any. `improve` may swap a
   * pivot's column for a better one.
   */
  async refine(word: Word, improve?: (suffix: Word) => Promise<Word>): Promise<boolean> {
    for (let grew = false; ; grew = true) {
      const suffix = await this.findBreakpoint(word);
      if (suffix === undefined || !(await this.addPivotIn(improve ? await improve(suffix) : suffix))) return grew;
    }
  }

  /** λ μ(u), for each prefix u of `word`. */
  private *run(word: Word): Generator<Coordinates> {
    const { table, algebra } = this;
    let coordinates = algebra.solve(table.prefixes.length > 0 ? table.row(0) : []);
    yield coordinates;
    for (const letter of table.alphabet.indices(word)) {
      this.cache.budget.checkpoint();
      yield (coordinates = algebra.advance(coordinates, (state) => table.shifted(state, letter)));
    }
  }

  /** Whether `coordinates` · F(X, `suffix`) seems to be `value`. */
  private async gives(coordinates: Coordinates, suffix: Word, value: T): Promise<boolean> {
    const support = this.algebra.support(coordinates);
    const column = await this.cache.answer(support.map((i) => this.table.prefixes[i] + suffix));
    return this.algebra.predicts(coordinates, support, column, value);
  }
}
