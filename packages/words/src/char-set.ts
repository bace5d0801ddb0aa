import { InputError } from "@fstlearn/algebra";
import { quote } from "./word.js";

/** The first code point of a run, and the one after its last. */
export type Run = readonly [start: number, end: number];

/** A call takes only so many arguments. */
const UNITS_PER_CALL = 8192;
/** Fewer evenly spaced characters are as short to list one by one. */
const LEAST_STRIDE_RUN = 4;

const hex = (code: number): string => code.toString(16).toUpperCase();

/** A set of Unicode scalar values. Immutable. */
export class CharSet {
  /** How many it holds. */
  readonly size: number;
  private cachedText: string | undefined;

  private constructor(
    /** The start and end of each run, rising. No two runs touch. */
    private readonly bounds: readonly number[],
  ) {
    let size = 0;
    for (let i = 0; i < bounds.length; i += 2) size += bounds[i + 1] - bounds[i];
    this.size = size;
  }

  /** Every code point but the surrogates. */
  static readonly all = new CharSet([0, 0xd800, 0xe000, 0x110000]);

  /** No character. */
  static readonly none = new CharSet([]);

  /** The scalar values in these runs, which may overlap and come in any order. */
  static ofRuns(runs: Iterable<Run>): CharSet {
    const bounds: number[] = [];
    for (const [start, end] of [...runs].sort((a, b) => a[0] - b[0])) {
      if (start > (bounds.at(-1) ?? -1)) bounds.push(start, end);
      else bounds[bounds.length - 1] = Math.max(end, bounds.at(-1)!);
    }
    return new CharSet(bounds).intersect(CharSet.all);
  }

  /** The set of a text's characters, or of code points. */
  static of(members: string | Iterable<number>): CharSet {
    const codes = typeof members === "string" ? Array.from(members, (one) => one.codePointAt(0)!) : members;
    const bounds: number[] = [];
    for (const code of Int32Array.from(codes).sort()) {
      if (bounds.length === 0 || code > bounds[bounds.length - 1]) bounds.push(code, code + 1);
      else bounds[bounds.length - 1] = code + 1;
    }
    return new CharSet(bounds).intersect(CharSet.all);
  }

  /** Reads what {@link format} writes. */
  static parse(text: string): CharSet {
    const runs: Run[] = [];
    for (const item of text.split(" ").filter(Boolean)) {
      const [, from, to = from, stride = "1"] =
        /^([\dA-F]{1,6})(?:-([\dA-F]{1,6})(?:\/([1-9]\d{0,5}))?)?$/i.exec(item) ?? [];
      const [first, last, step] = [parseInt(from, 16), parseInt(to, 16), Number(stride)];
      if (!(first <= last && last <= 0x10ffff) || runs.length > CharSet.all.size) {
        throw new InputError(`${quote(item, 60)} is not a range of code points, such as 41-5A`);
      }
      if (step === 1) runs.push([first, last + 1]);
      else for (let code = first; code <= last; code += step) runs.push([code, code + 1]);
    }
    return CharSet.ofRuns(runs);
  }

  /** The members, in order, as one text. */
  get text(): string {
    if (this.cachedText !== undefined) return this.cachedText;
    const parts: string[] = [];
    const units: number[] = [];
    this.forEach((code) => {
      if (code < 0x10000) units.push(code);
      else units.push(0xd7c0 + (code >> 10), 0xdc00 + (code & 0x3ff));
      if (units.length >= UNITS_PER_CALL) parts.push(String.fromCharCode.apply(null, units.splice(0)));
    });
    return (this.cachedText = parts.join("") + String.fromCharCode(...units));
  }

  /** The runs, in order. */
  runs(): Run[] {
    return Array.from({ length: this.bounds.length / 2 }, (_, i) => [this.bounds[2 * i], this.bounds[2 * i + 1]]);
  }

  /** Visits the runs in order, without making a list of them. */
  forEachRun(visit: (start: number, end: number) => void): void {
    for (let i = 0; i < this.bounds.length; i += 2) visit(this.bounds[i], this.bounds[i + 1]);
  }

  /** The code points, in order. */
  *[Symbol.iterator](): Generator<number> {
    const { bounds } = this;
    for (let i = 0; i < bounds.length; i += 2) for (let code = bounds[i]; code < bounds[i + 1]; code++) yield code;
  }

  /** Visits the code points in order, several times as fast as iterating does. */
  forEach(visit: (code: number) => void): void {
    const { bounds } = this;
    for (let i = 0; i < bounds.length; i += 2) for (let code = bounds[i]; code < bounds[i + 1]; code++) visit(code);
  }

  /** The code points in order, in lists of this length. */
  *batches(length: number): Generator<number[]> {
    const { bounds } = this;
    let [i, code] = [0, bounds[0]];
    for (let left = this.size; left > 0; left -= length) {
      const batch = new Array<number>(Math.min(left, length));
      for (let at = 0; at < batch.length; at++) {
        if (code === bounds[i + 1]) code = bounds[(i += 2)];
        batch[at] = code++;
      }
      yield batch;
    }
  }

  /** The code point at a position, counted from 0. It takes time in proportion to the runs before it. */
  at(position: number): number {
    const { bounds } = this;
    let i = 0;
    for (; position >= bounds[i + 1] - bounds[i]; i += 2) position -= bounds[i + 1] - bounds[i];
    return bounds[i] + position;
  }

  /** Whether it holds a code point. */
  has(code: number): boolean {
    return countUpTo(this.bounds, code) % 2 === 1;
  }

  /** The members that a pattern for one character matches, as the running engine sees it. */
  matching({ source, flags }: Pick<RegExp, "source" | "flags">): CharSet {
    const mode = flags.replace(/[^isv]/g, "") + (flags.includes("v") ? "" : "u");
    const { text } = this;
    const runs: Run[] = [];
    // A bound on each match spares the engine's stack.
    for (const { 0: run } of text.matchAll(new RegExp(`(?:${source}){1,4096}`, `g${mode}`))) {
      const last = run.codePointAt(run.length - 2)! > 0xffff ? run.length - 2 : run.length - 1;
      if (run) runs.push([run.codePointAt(0)!, run.codePointAt(last)! + 1]);
    }
    return CharSet.ofRuns(runs).intersect(this);
  }

  /** The characters of either. */
  union(other: CharSet): CharSet {
    return this.combine(other, (mine, theirs) => mine || theirs);
  }

  /** The characters of both. */
  intersect(other: CharSet): CharSet {
    return this.combine(other, (mine, theirs) => mine && theirs);
  }

  /** The characters that `other` lacks. */
  minus(other: CharSet): CharSet {
    return this.combine(other, (mine, theirs) => mine && !theirs);
  }

  /** The code points in hexadecimal, such as `9 41-5A 100-12E/2`. After a slash comes the step from one to the next. */
  format(): string {
    const runs = this.runs();
    const isSingle = (at: number): boolean => runs[at] && runs[at][1] - runs[at][0] === 1;
    const items: string[] = [];
    for (let at = 0; at < runs.length; at++) {
      const [start, end] = runs[at];
      const step = runs[at + 1]?.[0] - start;
      let last = at;
      while (isSingle(last) && isSingle(last + 1) && runs[last + 1][0] - runs[last][0] === step) last++;
      if (last + 1 - at < LEAST_STRIDE_RUN) items.push(isSingle(at) ? hex(start) : `${hex(start)}-${hex(end - 1)}`);
      else items.push(`${hex(start)}-${hex(runs[(at = last)][0])}/${step}`);
    }
    return items.join(" ");
  }

  /** What `JSON.stringify` writes. */
  toJSON(): string {
    return this.format();
  }

  private combine({ bounds: theirs }: CharSet, keeps: (mine: boolean, theirs: boolean) => boolean): CharSet {
    const mine = this.bounds;
    const bounds: number[] = [];
    for (let i = 0, j = 0; i < mine.length || j < theirs.length;) {
      const code = Math.min(i < mine.length ? mine[i] : Infinity, j < theirs.length ? theirs[j] : Infinity);
      while (mine[i] === code) i++;
      while (theirs[j] === code) j++;
      if (keeps(i % 2 === 1, j % 2 === 1) !== (bounds.length % 2 === 1)) bounds.push(code);
    }
    return new CharSet(bounds);
  }
}

/** How many of some rising numbers are at most `value`. */
export function countUpTo(numbers: ArrayLike<number>, value: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
