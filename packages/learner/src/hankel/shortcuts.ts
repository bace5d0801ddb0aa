// Tuning for the learner. None of it is needed for a right result.
import type { Random } from "@fstlearn/algebra";
import type { Word } from "@fstlearn/words";
import { LONG_WORD, refineByParts } from "../long-counterexamples.js";
import type { HankelBasis } from "./basis.js";
import { Suspects } from "./suspects.js";

/** A missing state mostly shows in many rows and columns, so a few cells of each column find it. */
const PROBES_PER_COLUMN = 3;
/** Sweeps at ranks that grow geometrically cost, together, a few times the last one. */
const GROWTH_BETWEEN_SWEEPS = 1.25;
/** To save one letter is not worth the queries. */
const LONGEST_UNSHORTENED = 2;

/** Finds pivots between equivalence queries, and keeps them short. */
export class Shortcuts<T, Coordinates> {
  private sweptRank = 0;
  private probedSuffixes = 0;
  private readonly suspects: Suspects<T, Coordinates>;

  constructor(
    private readonly basis: HankelBasis<T, Coordinates>,
    private readonly random: Random,
  ) {
    this.suspects = new Suspects(basis, random);
  }

  /** Learns from counterexamples, shortest first. Later ones are often mended by then, and cost few queries. */
  async refine(counterexamples: readonly Word[]): Promise<void> {
    const refine = (word: Word): Promise<boolean> => this.basis.refine(word, (suffix) => this.shorten(suffix));
    for (const word of counterexamples.toSorted((a, b) => a.length - b.length)) {
      await (word.length > LONG_WORD
        ? refineByParts(word, (part) => this.basis.isWrongOn(part), refine)
        : refine(word));
    }
  }

  /**
   * Tries a few frontier rows in each column ΣY, where the rows X are known already. Most states show there, for a few
   * queries each instead of a new hypothesis. Old columns are swept again whenever the rank has grown by a share.
   */
  async explore(): Promise<void> {
    const { suffixes } = this.basis.table;
    for (;;) {
      if (this.probedSuffixes === suffixes.length) {
        if (suffixes.length > this.sweptRank * GROWTH_BETWEEN_SWEEPS)
          [this.sweptRank, this.probedSuffixes] = [suffixes.length, 0];
        else if (!(await this.suspects.findState())) return;
      }
      const first = this.probedSuffixes;
      this.probedSuffixes = suffixes.length;
      await this.probe([...suffixes.keys()].slice(first));
    }
  }

  private async probe(positions: readonly number[]): Promise<void> {
    const { table, algebra, cache } = this.basis;
    const columns = positions
      .toSorted((i, j) => table.suffixes[i].length - table.suffixes[j].length)
      .flatMap((j) =>
        table.alphabet.letters.map((letter, a) => ({
          suffix: letter + table.suffixes[j],
          known: (): T[] => table.prefixes.map((_, state) => table.shifted(state, a)[j]),
          sample: Array.from({ length: PROBES_PER_COLUMN }, () => this.random.pick(table.frontier)),
        })),
      );
    const values = await cache.answer(
      columns.flatMap(({ suffix, sample }) => sample.map(({ prefix }) => prefix + suffix)),
    );
    for (const [k, { suffix, known, sample }] of columns.entries()) {
      cache.budget.checkpoint();
      const rows = sample.map(({ row }) => row);
      const corners = values.slice(k * PROBES_PER_COLUMN, (k + 1) * PROBES_PER_COLUMN);
      if (algebra.findPivot(rows, known(), corners) >= 0) await this.basis.addPivotIn(suffix);
    }
  }

  /** Deletes runs of letters from a pivot's suffix while it stays one: ambiguous answers grow exponentially with length. */
  private async shorten(suffix: Word): Promise<Word> {
    const { table, algebra, cache } = this.basis;
    let letters = [...suffix];
    if (letters.length <= LONGEST_UNSHORTENED || letters.length > LONG_WORD) return suffix;
    const column = await table.column(suffix);
    const rows = table.frontier.map(({ row }) => row);
    const pivot = table.frontier[algebra.findPivot(rows, column.basis, column.frontier)];
    if (!pivot) return suffix;
    const coordinates = algebra.solve(pivot.row);
    const support = algebra.support(coordinates);
    const prefixes = [pivot.prefix, ...support.map((i) => table.prefixes[i])];

    for (let run = letters.length >> 1; run > 0;) {
      const starts = Array.from({ length: Math.ceil(letters.length / run) }, (_, k) => k * run);
      const candidates = [...new Set(starts.map((start) => letters.toSpliced(start, run).join("")))];
      const values = await cache.answer(
        candidates.flatMap((candidate) => prefixes.map((prefix) => prefix + candidate)),
      );
      const shorter = candidates.find((_, k) => {
        const [corner, ...known] = values.slice(k * prefixes.length, (k + 1) * prefixes.length);
        return !algebra.predicts(coordinates, support, known, corner);
      });
      if (shorter === undefined) run >>= 1;
      else run = Math.min(run, (letters = [...shorter]).length);
    }
    return letters.join("");
  }
}
