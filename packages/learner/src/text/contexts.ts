// The contexts in which a character must behave before it is believed to be of a kind. Each shows one way in which it
// could differ: a matrix D, which a context (u, v) shows if λμ(u) D μ(v)γ is not zero.
import { multisets } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Context, Kind } from "./kind.js";
import { dot, forward, type Matrix, type Paths } from "./paths.js";

/** A context, to ask with one character in each query or, if it has a `pack`, with many side by side. */
export interface Check extends Context {
  readonly pack?: {
    /** The most characters in a query. */
    readonly size: number;
    /** The context of one character between two known ones. It finds who is to blame in a query that failed. */
    readonly single: Context;
    /** The contexts of the first character of a query, and of the last. */
    readonly ends: readonly Context[];
  };
}

/** What contexts are made from. */
export interface Ground {
  readonly paths: Paths;
  /** Words that reach the states, and words that tell them apart, shortest first. */
  readonly prefixes: readonly Word[];
  readonly suffixes: readonly Word[];
  /** An ordinary letter. */
  readonly plain: Word;
  /** How many characters of a kind one query can hold, if each stands in this text. */
  packSize(kind: Kind, unit: Word): number;
}

/** The context of a character by itself. */
export const BARE: Context = { before: "", after: "" };

const unit = ({ from, to }: Matrix[number]): Matrix => [{ from, to, weight: multisets.one }];
const placeOf = ({ from, to }: Matrix[number]): string => `${from} ${to}`;

/** Chooses few contexts for one kind, by using each for as many differences as it shows. */
export class Contexts {
  private readonly alone: Check[] = [BARE];
  private readonly packed: Check[] = [];
  private readonly packs = new Map<string, Check | undefined>();
  private readonly known = [new Map<Kind, Check[]>(), new Map<Kind, Check[]>()];

  constructor(
    private readonly ground: Ground,
    private readonly kind: Kind,
  ) {}

  /**
   * The checks that tell members from those of `rival`: the first does so by itself, and the others each show one of its
   * arcs. If the rival is the kind itself, they show each of its outputs.
   */
  against(rival: Kind, mayPack: boolean): readonly Check[] {
    const known = this.known[Number(mayPack)];
    if (!known.has(rival)) {
      const checks = this.differences(rival).flatMap(
        (matrix, i) => (mayPack && this.packedFor(matrix, i === 0 ? rival : this.kind)) || this.aloneFor(matrix) || [],
      );
      if (rival === this.kind) checks.push(this.besidePlain(mayPack));
      known.set(rival, [...new Set(checks)]);
    }
    return known.get(rival)!;
  }

  private differences(rival: Kind): Matrix[] {
    const { template } = this.kind;
    if (rival === this.kind) {
      const { ground } = this;
      // Of the arcs that write the same, one that is in use in plain text is the easiest to see.
      const isPlain = ({ from }: Matrix[number]): number => Number(ground.paths.after(ground.plain).has(from));
      const arcs = template.toSorted((a, b) => isPlain(a) - isPlain(b));
      return Array.from(new Map(arcs.map((arc) => [multisets.format(arc.weight), arc])).values(), unit);
    }
    const code = rival.exemplar.codePointAt(0)!;
    const own = this.kind.matrixOf(code).map((arc) => ({ ...arc, weight: multisets.negate(arc.weight) }));
    // A character may write what members do, and still have one of the rival's arcs.
    const places = new Set(template.map(placeOf));
    return [[...rival.matrixOf(code), ...own], ...rival.template.filter((arc) => !places.has(placeOf(arc))).map(unit)];
  }

  private shows({ before, after }: Context, matrix: Matrix): boolean {
    return this.ground.paths.between(before, matrix, after).length > 0;
  }

  private shortestFor(matrix: Matrix): Context | undefined {
    const { paths, prefixes, suffixes } = this.ground;
    for (const before of prefixes) {
      const row = forward(paths.after(before), matrix);
      const after = row.size === 0 ? undefined : suffixes.find((suffix) => dot(row, paths.before(suffix)).length > 0);
      if (after !== undefined) return { before, after };
    }
    return undefined;
  }

  private aloneFor(matrix: Matrix): Check | undefined {
    const known = this.alone.find((check) => this.shows(check, matrix));
    const check = known ?? this.shortestFor(matrix);
    if (check && !known) this.alone.push(check);
    return check;
  }

  /** The difference must show wherever it stands in a query, and also beside members of the rival. */
  private packedFor(matrix: Matrix, rival: Kind): Check | undefined {
    const shows = (check: Check | undefined): boolean => {
      if (!check?.pack) return false;
      const { before, after, pack } = check;
      const text = before + rival.exemplar + after;
      const beside = [
        { before: text + before, after: after + text },
        { before: pack.single.before, after: after + text },
      ];
      return [pack.single, ...beside, ...pack.ends].every((context) => this.shows(context, matrix));
    };
    const known = this.packed.find(shows);
    const context = known ? undefined : this.shortestFor(matrix);
    if (!context) return known;
    const { paths, plain } = this.ground;
    // Something may have to stand between two contexts, to end the first.
    for (const glue of ["", " ", plain, "\n"].filter((glue) => glue === "" || paths.matrices.has(glue))) {
      const check = this.packOf(context.before, context.after + glue);
      if (shows(check)) return this.packed[this.packed.push(check!) - 1];
    }
    return undefined;
  }

  private besidePlain(mayPack: boolean): Check {
    const { plain } = this.ground;
    const check = mayPack ? this.packOf(plain, "") : undefined;
    const shows = (context: Context): boolean => this.kind.template.some((arc) => this.shows(context, unit(arc)));
    return check?.pack!.ends.every(shows) ? check : { before: plain, after: plain };
  }

  /** After how many repeats of a text, up to `most`, the machine is in states that it was in before, from either end. */
  private repeatsToSettle(text: Word, most: number): number {
    const { paths } = this.ground;
    const seen = new Set<string>();
    for (let repeats = 1; repeats < most; repeats++) {
      const run = text.repeat(repeats);
      const key = [paths.after(run), paths.before(run)].map((vector) => [...vector.keys()].sort().join()).join(" ");
      if (seen.has(key)) return repeats;
      seen.add(key);
    }
    return Math.max(0, most);
  }

  private packOf(before: Word, after: Word): Check | undefined {
    const key = JSON.stringify([before, after]);
    if (this.packs.has(key)) return this.packs.get(key);
    const text = before + this.kind.exemplar + after;
    const size = this.ground.packSize(this.kind, text);
    const others = text.repeat(this.repeatsToSettle(text, size));
    const single = { before: text + before, after: after + text };
    const ends = [
      { before: single.before, after: after + others },
      { before: others + before, after: single.after },
    ];
    return this.packs.set(key, size > 2 ? { before, after, pack: { size, single, ends } } : undefined).get(key);
  }
}
