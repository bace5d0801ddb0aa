import { InputError } from "@fstlearn/algebra";
import { CharSet, countUpTo, type Run } from "./char-set.js";
import { quote } from "./word.js";

/** Characters below this are looked up in a table. A larger one would cost more to fill than most runs save. */
const MAX_TABLE = 0x10000;
/** More than there are characters. */
const MAX_SETS = 2 ** 22;

/** Disjoint sets of characters, each with a number. */
export class Partition {
  /** Where the number changes, and what it is from there on; −1 between the sets. */
  private readonly starts = [0];
  private readonly numbers = [-1];
  private readonly table: Int32Array;

  /** A set is a `CharSet` or one code point. Its number is its position. */
  constructor(sets: readonly (CharSet | number | undefined)[]) {
    const { starts, numbers } = this;
    // A class of every fourth character has a quarter of a million runs, so they are sorted as plain numbers.
    const [keys, ends]: number[][] = [[], []];
    sets.forEach((set, number) => {
      const add = (start: number, end: number): unknown => keys.push(start * MAX_SETS + number) && ends.push(end);
      if (typeof set === "number") add(set, set + 1);
      else set?.forEachRun(add);
    });
    const [sortedKeys, sortedEnds] = [Float64Array.from(keys).sort(), Int32Array.from(ends).sort()];
    this.table = new Int32Array(Math.min(sortedEnds.at(-1) ?? 0, MAX_TABLE)).fill(-1);
    for (let i = 0; i < keys.length; i++) {
      const [start, number, end] = [Math.floor(sortedKeys[i] / MAX_SETS), sortedKeys[i] % MAX_SETS, sortedEnds[i]];
      if (start < starts.at(-1)!) throw new InputError(`two letters both hold ${quote(String.fromCodePoint(start))}`);
      if (start === starts.at(-1)) numbers[numbers.length - 1] = number;
      else [starts[starts.length], numbers[numbers.length]] = [start, number];
      [starts[starts.length], numbers[numbers.length]] = [end, -1];
      this.table.fill(number, start, end);
    }
  }

  /** The number of the set that holds a code point, or −1. */
  numberOf(code: number): number {
    return code < this.table.length ? this.table[code] : this.numbers[countUpTo(this.starts, code) - 1];
  }

  /** The sets of characters that have one number here and one in `other`, but for those that are in neither. */
  cellsWith(other: Partition): { own: number; other: number; members: CharSet }[] {
    const starts = [...new Set(Int32Array.from(this.starts.concat(other.starts)).sort())];
    const cells = new Map<number, { own: number; other: number; runs: Run[] }>();
    starts.forEach((start, i) => {
      const [own, theirs] = [this.numberOf(start), other.numberOf(start)];
      if (own < 0 && theirs < 0) return;
      const key = own * MAX_SETS + theirs;
      if (!cells.has(key)) cells.set(key, { own, other: theirs, runs: [] });
      cells.get(key)!.runs.push([start, starts[i + 1]]);
    });
    return Array.from(cells.values(), ({ own, other, runs }) => ({ own, other, members: CharSet.ofRuns(runs) }));
  }
}
