import type { Branch } from "@fstlearn/contracts";
import { builtIn, type Inspector, type Range, type ScriptCoverage } from "./inspector.js";

type Stretch = readonly [start: number, end: number];

/** What is known of one function of a script. */
interface Tally {
  readonly start: number;
  readonly end: number;
  /** The stretches that have never run, in order. */
  unreached: readonly Stretch[];
  hasRun: boolean;
  /** The engine counts branches only in a function that it compiles while it is counting. */
  isOpaque: boolean;
}

/** The stretches that did not run. Ranges come outermost first, and an inner one overrides what is around it. */
function idleStretches(ranges: readonly Range[]): Stretch[] {
  let idle: Stretch[] = [];
  for (const { startOffset: from, endOffset: to, count } of ranges) {
    if (idle.length > 0 && idle.at(-1)![1] > from) {
      idle = idle.flatMap(([start, end]) =>
        overlap(
          [[start, end]],
          [
            [0, from],
            [to, Infinity],
          ],
        ),
      );
    }
    if (count === 0) idle.push([from, to]);
  }
  return idle.sort(([a], [b]) => a - b);
}

function overlap(left: readonly Stretch[], right: readonly Stretch[]): Stretch[] {
  return left.flatMap(([a, b]) =>
    right.filter(([c, d]) => c < b && a < d).map(([c, d]): Stretch => [Math.max(a, c), Math.min(b, d)]),
  );
}

const sizeOf = (stretches: readonly Stretch[]): number => stretches.reduce((sum, [start, end]) => sum + end - start, 0);

/** Whether a script is Node's own. */
export const isBuiltIn = (url: string): boolean => url.startsWith("node:");

/** Which parts of which functions have run, over all the looks that were recorded. */
export class Reached {
  /** The text of each function that has run. */
  readonly functionTexts = new Set<string>();
  private readonly tallies = new Map<string, Map<string, Tally>>();
  private readonly sources = new Map<string, string>();

  constructor(private readonly inspector: Inspector) {}

  /** Whether a look shows code running for the first time, in one of these scripts. */
  isNew(look: readonly ScriptCoverage[], scriptIds: ReadonlySet<string>): boolean {
    return look.some(
      ({ scriptId, functions }) =>
        scriptIds.has(scriptId) &&
        functions.some(({ ranges }) => {
          const { unreached } = this.tallyOf(scriptId, ranges[0]);
          return unreached.length > 0 && sizeOf(overlap(unreached, idleStretches(ranges))) < sizeOf(unreached);
        }),
    );
  }

  record(look: readonly ScriptCoverage[]): void {
    for (const { scriptId, functions } of look.filter(({ url }) => !isBuiltIn(url))) {
      for (const { ranges, isBlockCoverage } of functions) {
        const tally = this.tallyOf(scriptId, ranges[0]);
        if (ranges[0].count === 0) continue;
        if (!tally.hasRun) this.functionTexts.add(this.sourceOf(scriptId).slice(tally.start, tally.end));
        [tally.hasRun, tally.isOpaque] = [true, !isBlockCoverage];
        if (tally.unreached.length > 0) tally.unreached = overlap(tally.unreached, idleStretches(ranges));
      }
    }
  }

  /** How many functions of these scripts have run. */
  countRun(scriptIds: Iterable<string>): number {
    return [...scriptIds].flatMap((id) => [...(this.tallies.get(id)?.values() ?? [])].filter(({ hasRun }) => hasRun))
      .length;
  }

  /** Where a function with this text starts in a script, if it has run there. */
  startOf(scriptId: string, text: string): number | undefined {
    const isIt = ({ start, end, hasRun }: Tally): boolean =>
      hasRun && end - start === text.length && this.sourceOf(scriptId).startsWith(text, start);
    return [...(this.tallies.get(scriptId)?.values() ?? [])].find(isIt)?.start;
  }

  /** Whether the code at an offset has run or, if its function hides that, where the function starts. */
  statusAt(scriptId: string, offset: number): "reached" | "unreached" | { readonly opaque: number } {
    let inner: Tally | undefined;
    for (const tally of this.tallies.get(scriptId)!.values()) {
      // A branch may itself be a function, which starts where it does.
      if (tally.start < offset && offset < tally.end && tally.start >= (inner?.start ?? 0)) inner = tally;
    }
    if (inner!.isOpaque) return { opaque: inner!.start };
    return inner!.unreached.some(([start, end]) => start <= offset && offset < end) ? "unreached" : "reached";
  }

  /** The file and line of each offset, in order. A script that was compiled on loading has the way back inside it. */
  placesOf(scriptId: string, offsets: readonly number[]): Branch[] {
    const { url, sourceMapURL } = this.inspector.scripts.get(scriptId)!;
    const file = url.startsWith("file:") ? builtIn<UrlModule>("node:url")!.fileURLToPath(url) : url;
    const map = sourceMapOf(sourceMapURL);
    const source = this.sourceOf(scriptId);
    let [line, lineStart] = [0, 0];
    return offsets.map((offset) => {
      for (let end; (end = source.indexOf("\n", lineStart)) >= 0 && end < offset; lineStart = end + 1) line++;
      return { file, line: 1 + (map?.findEntry(line, offset - lineStart).originalLine ?? line) };
    });
  }

  private tallyOf(scriptId: string, { startOffset: start, endOffset: end }: Range): Tally {
    const tallies = this.tallies.get(scriptId) ?? this.tallies.set(scriptId, new Map()).get(scriptId)!;
    const key = `${start}-${end}`;
    if (!tallies.has(key)) tallies.set(key, { start, end, unreached: [[start, end]], hasRun: false, isOpaque: false });
    return tallies.get(key)!;
  }

  private sourceOf(scriptId: string): string {
    if (!this.sources.has(scriptId)) this.sources.set(scriptId, this.inspector.sourceOf(scriptId));
    return this.sources.get(scriptId)!;
  }
}

interface UrlModule {
  fileURLToPath(url: string): string;
}

interface SourceMap {
  findEntry(line: number, column: number): { readonly originalLine?: number };
}

declare function atob(base64: string): string;

/** An inline source map of one file. A bundle's lines are left as they are, since they belong to many. */
function sourceMapOf(url = ""): SourceMap | undefined {
  if (!url.includes(";base64,")) return undefined;
  try {
    const payload = JSON.parse(atob(url.split(";base64,")[1])) as { sources: unknown[] };
    const { SourceMap } = builtIn<{ SourceMap: new (payload: object) => SourceMap }>("node:module")!;
    return payload.sources.length === 1 ? new SourceMap(payload) : undefined;
  } catch {
    return undefined;
  }
}
