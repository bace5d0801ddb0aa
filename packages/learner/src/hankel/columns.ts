import type { Cells, Recipe, Row } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { HankelTable } from "./table.js";

/** Pruning sorts a whole Hankel row, which a short recipe does not repay. */
const LONGEST_UNPRUNED = 32;

/** Σ k·∂ᵤ F(x, ·) at one column, where `sources` are the recipe's Hankel rows. */
function applyRecipe(recipe: readonly Multiset[], sources: readonly Cells[], column: number): Multiset {
  let sum = multisets.zero;
  recipe.forEach((prefixes, i) => {
    for (const { word, count } of prefixes) {
      const part = word === "" ? sources[i][column] : multisets.after(word, sources[i][column]);
      sum = sum.length === 0 && count === 1 ? part : multisets.addMultiple(sum, count, "", part);
    }
  });
  return sum;
}

/** The columns Z ⊇ {ε} ∪ Y ∪ ΣY on which generators are kept, and the Hankel rows on them. Z only grows. */
export class Columns {
  readonly words: Word[] = [""];
  /** Where each word of Y stands in Z. */
  readonly ofSuffixes: number[] = [];
  /** For each letter a, where each word of aY stands in Z. */
  readonly ofShifted: number[][];
  private readonly positions = new Map([["", 0]]);
  private readonly sortedOutputs = new Map<Word, { columns: number; outputs: Word[] }>();
  private readonly hankelRows = new Map<Word, Multiset[]>();

  constructor(private readonly table: HankelTable<Multiset>) {
    this.ofShifted = table.alphabet.letters.map(() => []);
  }

  has(word: Word): boolean {
    return this.positions.has(word);
  }

  add(word: Word): number {
    if (!this.has(word)) this.positions.set(word, this.words.push(word) - 1);
    return this.positions.get(word)!;
  }

  /** Takes in the letters and the suffixes that the table has gained. */
  update(): void {
    for (const letter of this.table.alphabet.letters.slice(this.ofShifted.length)) {
      this.ofShifted.push(this.ofSuffixes.map((column) => this.add(letter + this.words[column])));
    }
    for (const suffix of this.table.suffixes.slice(this.ofSuffixes.length)) {
      this.ofSuffixes.push(this.add(suffix));
      this.table.alphabet.letters.forEach((letter, a) => this.ofShifted[a].push(this.add(letter + suffix)));
    }
  }

  /** How many queries it would take, at most, to evaluate a recipe on all of Z. */
  cost(recipe: Recipe): number {
    return [...recipe.keys()].reduce((sum, x) => sum + this.words.length - (this.hankelRows.get(x)?.length ?? 0), 0);
  }

  /**
   * The row without the terms of its recipe that are zero on all of Z, whose number would grow exponentially. If one of
   * them matters at a later column, the row leaves V there, and is split afresh.
   */
  pruned(row: Row): Row {
    const parts = [...row.recipe!];
    if (parts.reduce((terms, [, part]) => terms + part.length, 0) <= LONGEST_UNPRUNED) return row;
    const kept = parts.map(([prefix, part]) => [prefix, part.filter(({ word }) => this.occurs(prefix, word))] as const);
    return { cells: row.cells, recipe: new Map(kept.filter(([, part]) => part.length > 0)) };
  }

  /** Whether some output in the Hankel row of `prefix` begins with `start`. */
  private occurs(prefix: Word, start: Word): boolean {
    const cells = this.hankelRows.get(prefix)!;
    let known = this.sortedOutputs.get(prefix);
    if (known?.columns !== cells.length) {
      known = { columns: cells.length, outputs: [...new Set(cells.flat().map(({ word }) => word))].sort() };
      this.sortedOutputs.set(prefix, known);
    }
    let [low, high] = [0, known.outputs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (known.outputs[middle] < start) low = middle + 1;
      else high = middle;
    }
    return known.outputs[low]?.startsWith(start) ?? false;
  }

  /** A recipe's values on other suffixes. */
  async valuesAt(recipe: Recipe, suffixes: readonly Word[]): Promise<Multiset[]> {
    const sources = await this.table.ask([...recipe.keys()], suffixes);
    const parts = [...recipe.values()];
    return suffixes.map((_, column) => applyRecipe(parts, sources, column));
  }

  /** Continues rows by their recipes to all of Z, in place, with one batch of queries. */
  async complete(rows: readonly Row[]): Promise<void> {
    const { hankelRows, words } = this;
    const { length } = words;
    const missing: Word[] = [];
    const targets: Multiset[][] = [];
    for (const prefix of new Set(rows.flatMap(({ recipe }) => [...recipe!.keys()]))) {
      if (!hankelRows.has(prefix)) hankelRows.set(prefix, []);
      const known = hankelRows.get(prefix)!;
      for (let column = known.length; column < length; column++) {
        missing.push(prefix + words[column]);
        targets.push(known);
      }
    }
    (await this.table.teacher.answer(missing)).forEach((value, i) => targets[i].push(value));

    for (const row of rows) {
      const recipe = [...row.recipe!.values()];
      const sources = [...row.recipe!.keys()].map((prefix) => hankelRows.get(prefix)!);
      const cells = row.cells as Multiset[];
      while (cells.length < length) cells.push(applyRecipe(recipe, sources, cells.length));
    }
  }
}
