import type { Random } from "@fstlearn/algebra";
import type { Word } from "@fstlearn/words";
import type { HankelBasis } from "./basis.js";

/** A suspect is a row with at least this many coordinates. True arcs seldom lead to more than a few states. */
const MIN_SUPPORT = 5;
/** A row that fits by accident is wrong in many columns, so a sample shows it. */
const SAMPLED_COLUMNS = 32;
/** The search ends after this many suspects in a row show nothing, since the later ones are less likely still. */
const PATIENCE = 4;
/** Below this rank a new hypothesis costs less than a whole row of queries. */
const MIN_RANK_FOR_WHOLE_ROWS = 48;

/** A row's coordinates, known to be right on its first `columns` entries. */
interface Fit<Coordinates> {
  readonly coordinates: Coordinates;
  readonly support: readonly number[];
  readonly epoch: number;
  columns: number;
}

/**
 * Any row fits the basis on the columns Y. One that truly depends on the basis mostly needs a few of its rows; one that
 * does not needs nearly all, to fit by accident. So the frontier rows with the most coordinates hide the missing states.
 */
export class Suspects<T, Coordinates> {
  private readonly fits = new WeakMap<readonly T[], Fit<Coordinates>>();
  private readonly cleared = new Set<Word>();

  constructor(
    private readonly basis: HankelBasis<T, Coordinates>,
    private readonly random: Random,
  ) {}

  /** Tries the likeliest rows on columns from ΣY, and says whether that raised the rank. */
  async findState(): Promise<boolean> {
    const { table } = this.basis;
    const rank = table.prefixes.length;
    if (rank < MIN_SUPPORT) return false;
    const suspects = table.frontier
      .map(({ prefix, row }) => ({ prefix, row, size: this.fitOf(row).support.length }))
      .filter(({ size }) => size >= MIN_SUPPORT)
      .sort((a, b) => b.size - a.size);

    let misses = 0;
    for (const { prefix, row, size } of suspects) {
      const outcome = await this.tryRow(prefix, row, size, SAMPLED_COLUMNS);
      misses = outcome === "pivot" ? 0 : outcome === "fits" ? misses + 1 : misses;
      if (misses === PATIENCE) break;
    }
    if (table.prefixes.length > rank || rank < MIN_RANK_FOR_WHOLE_ROWS) return table.prefixes.length > rank;
    const [likeliest] = suspects;
    if (!likeliest || this.cleared.has(likeliest.prefix)) return false;
    const isPivot = (await this.tryRow(likeliest.prefix, likeliest.row, likeliest.size, Infinity)) === "pivot";
    if (!isPivot) this.cleared.add(likeliest.prefix);
    return isPivot;
  }

  /** A row's coordinates. Most stay as they are when the basis grows, which is cheaper to check than to solve again. */
  private fitOf(row: readonly T[]): Fit<Coordinates> {
    const { table, algebra, cache } = this.basis;
    cache.budget.checkpoint();
    const fit = this.fits.get(row);
    const holdsAt = ({ coordinates, support, columns: j }: Fit<Coordinates>): boolean =>
      algebra.predicts(
        coordinates,
        support,
        support.map((i) => table.row(i)[j]),
        row[j],
      );
    if (fit?.epoch === algebra.epoch && fit.support.length < MIN_SUPPORT * 2) {
      while (fit.columns < row.length && holdsAt(fit)) fit.columns++;
    }
    if (fit?.epoch === algebra.epoch && fit.columns === row.length) return fit;
    const coordinates = algebra.solve(row);
    const fresh = { coordinates, support: algebra.support(coordinates), columns: row.length, epoch: algebra.epoch };
    this.fits.set(row, fresh);
    return fresh;
  }

  private async tryRow(
    prefix: Word,
    row: readonly T[],
    size: number,
    count: number,
  ): Promise<"pivot" | "fits" | "explained"> {
    const { table, algebra, cache } = this.basis;
    const { coordinates, support } = this.fitOf(row);
    if (2 * support.length < size) return "explained";

    const { letters } = table.alphabet;
    const total = letters.length * table.suffixes.length;
    const columns = Array.from({ length: Math.min(count, total) }, (_, k) =>
      count < total ? this.random.below(total) : k,
    )
      .map((k) => ({ letter: k % letters.length, position: Math.floor(k / letters.length) }))
      .map(({ letter, position }) => ({ letter, position, suffix: letters[letter] + table.suffixes[position] }))
      .sort((a, b) => a.suffix.length - b.suffix.length);
    const values = await cache.answer(columns.map(({ suffix }) => prefix + suffix));
    const wrong = columns.find(({ letter, position }, k) => {
      const known = support.map((i) => table.shifted(i, letter)[position]);
      return !algebra.predicts(coordinates, support, known, values[k]);
    });
    return wrong && (await this.basis.addPivotIn(wrong.suffix)) ? "pivot" : "fits";
  }
}
