import { attempt, StepBudget } from "@fstlearn/contracts";
import {
  Fingerprints,
  Misled,
  Splitter,
  type Cells,
  type FingerprintOptions,
  type Point,
} from "@fstlearn/linalg/internal";
import { compareWords, type Word } from "@fstlearn/words";
import { separateHalves } from "../constructions/halves.js";
import { findValue } from "../constructions/residuals.js";
import type { Transducer } from "../transducer.js";
import { close, split, valueOf, type Closing } from "./closure.js";
import { MAX_SEARCHED_STATES, search, type SpanAtPoint } from "./search.js";
import { SilentRows } from "./silent-rows.js";

/** How to search for differences. */
export interface CompareOptions extends FingerprintOptions {
  /** The most differences to list. The default is 1. */
  readonly maxDifferences?: number;
  /** Whether to prove that no input shorter than the first differs. The default is true. */
  readonly proveShortest?: boolean;
}

/** Past so many states, the cubic search takes seconds where the walk takes milliseconds. */
const WALK_FIRST_ABOVE = 500;
/** Enough for two deterministic machines, whose walk takes two steps for each row, and soon spent on any others. */
const STEPS_PER_ROW = 8;
/** Empty rows earn steps too, but only so many: the walk keeps some hundred bytes for each step. */
const MAX_EMPTY_ROWS = 250_000;

/** As {@link nonzeroWords} for one word, at linear cost. It settles machines that are nearly deterministic or differ early. */
function walk(machine: Transducer, { checkpoint }: CompareOptions): readonly Word[] | undefined {
  const filled = machine.final.reduce((rows, _, state) => rows + machine.lettersFrom(state).length, 0);
  const rows = Math.min(machine.states * machine.alphabet.size, filled + MAX_EMPTY_ROWS);
  const budget = new StepBudget(STEPS_PER_ROW * rows, checkpoint);
  return attempt(() => [findValue(machine, (value) => value.length > 0, budget) ?? []].flat());
}

/** Words with a value, and a proof that no shorter word has one; or none, and a proof that no word has. */
function nonzeroWords(
  machine: Transducer,
  fingerprints: Fingerprints,
  options: CompareOptions,
  onShifted?: Closing["onShifted"],
): readonly Word[] {
  const { maxDifferences = 1, proveShortest = true } = options;
  const { checkpoint } = fingerprints;
  const points = fingerprints.draw(fingerprints.points);
  const searchAt = (point: Point, wanted: number): SpanAtPoint =>
    search(machine, "backward", point, wanted, checkpoint);
  const first = searchAt(points[0], Math.max(1, maxDifferences));
  const maxLength = first.nonzero.length > 0 ? [...first.nonzero[0]].length - 1 : Infinity;
  if (maxLength < 0 || (maxLength < Infinity && !proveShortest)) return first.nonzero;

  const silent = new Map([[points[0], new SilentRows(points[0], machine.states, first)]]);
  const splitterFor = (length: number): Splitter =>
    new Splitter(
      fingerprints,
      (point) => {
        if (!silent.has(point)) silent.set(point, new SilentRows(point, machine.states, searchAt(point, 1)));
        return silent.get(point)!.upTo(maxLength - length);
      },
      points,
    );
  // For a bounded length the space grows with each letter read, so the rows of each length are split by themselves.
  const whole = maxLength === Infinity ? splitterFor(0) : undefined;
  const pool: Cells[] = [];
  const enlarge = (rows: readonly Cells[], length: number): Cells[] =>
    whole ? split(whole, rows) : (pool.push(...split(splitterFor(length), rows)), pool);
  const generators = close(machine, { enlarge, onShifted, checkpoint, maxLength });
  if (generators.some((cells) => valueOf(machine, cells).length > 0)) throw new Misled("a difference is invisible");
  return first.nonzero;
}

/** Input words that have an output, shortest first, for a machine without classes. None is a proof that there is none. */
export function wordsWithOutput(machine: Transducer, options: CompareOptions): readonly Word[] {
  const wantsSeveral = (options.maxDifferences ?? 1) > 1 && machine.states <= MAX_SEARCHED_STATES;
  const walked = !wantsSeveral || machine.states > WALK_FIRST_ABOVE ? walk(machine, options) : undefined;
  if (walked && (walked.length === 0 || !wantsSeveral)) return walked;
  return wordsByClosure(separateHalves(machine)[0], options);
}

/** The same by linear algebra alone, which can show its proof to `onShifted`. The machine must write no lone halves. */
export function wordsByClosure(
  machine: Transducer,
  options: CompareOptions,
  onShifted?: Closing["onShifted"],
): readonly Word[] {
  const fingerprints = new Fingerprints(options);
  const words = fingerprints.retry(() => nonzeroWords(machine, fingerprints, options, onShifted));
  return words.toSorted((a, b) => [...a].length - [...b].length || compareWords(a, b));
}
