import { InputError, LimitError } from "@fstlearn/algebra";
import type { Awaitable } from "./black-box.js";
import { nextTurn } from "./turns.js";

/** The option of all work that can take long. A {@link Budget} is one. */
export interface Interruptible {
  /** Called often. It may throw to stop the work. */
  readonly checkpoint?: () => void;
}

/** Where a run gives up. */
export interface Limits {
  /** The most states. */
  readonly maxStates?: number;
  /** The most distinct queries, tests included. */
  readonly maxQueries?: number;
  /** The most outputs for one input. */
  readonly maxOutputs?: number;
  /** The most memory for answers and tables, by an estimate that is the same in every run. */
  readonly maxMegabytes?: number;
  /** The most wall-clock time. The default limit leaves out the wait for tests and for a slow black box. */
  readonly maxSeconds?: number;
  /** An `AbortSignal` that stops the run, as a limit does. */
  readonly signal?: { readonly aborted: boolean };
}

/** The limits that hold unless others are given. */
export const DEFAULT_LIMITS = {
  maxStates: 1000,
  maxQueries: 10_000_000,
  maxOutputs: 100_000,
  maxMegabytes: 1000,
  maxSeconds: 60,
} as const;

/** A `Map` holds at most 2^24 entries. */
const MOST_QUERIES = 16_000_000;
// A wait that is excused still counts this much, so that no run is endless.
const CHARGED_MILLISECONDS_PER_QUERY = 0.1;
const SLOW_MILLISECONDS_PER_QUERY = 2;
const MILLISECONDS_BETWEEN_YIELDS = 200;

/** Enforces {@link Limits} by throwing `LimitError`. */
export class Budget {
  /** The limits in force. */
  readonly limits: Record<keyof typeof DEFAULT_LIMITS, number>;
  /** How long the teacher has taken so far. */
  secondsWaited = 0;
  private deadline: number;
  private lastYield = Date.now();
  private calls = 0;
  private readonly bytes = { answers: 0, tables: 0 };

  constructor(private readonly given: Limits = {}) {
    const names = Object.keys(DEFAULT_LIMITS) as (keyof typeof DEFAULT_LIMITS)[];
    this.limits = Object.fromEntries(
      names.map((name) => [name, given[name] ?? DEFAULT_LIMITS[name]]),
    ) as Budget["limits"];
    const wrong = names.find((name) => typeof this.limits[name] !== "number" || !(this.limits[name] > 0));
    if (wrong)
      throw new InputError(
        `the limit on ${wrong.slice(3).toLowerCase()} must be a number above 0, not ${given[wrong]}`,
      );
    this.limits.maxQueries = Math.min(this.limits.maxQueries, MOST_QUERIES);
    this.deadline = Date.now() + 1000 * this.limits.maxSeconds;
  }

  /** Cheap enough for inner loops: it reads the clock once in a few calls. */
  readonly checkpoint = (): void => {
    if (++this.calls % 16 === 0) this.checkTime();
  };

  /** Throws if a machine of this size is not allowed. */
  checkStates(states: number): void {
    const { maxStates } = this.limits;
    if (states > maxStates) throw new LimitError("states", `the limit of ${maxStates} states was reached`);
  }

  /** Records how much memory one of its two uses takes now. */
  checkMemory(use: "answers" | "tables", bytes: number): void {
    const { maxMegabytes } = this.limits;
    this.bytes[use] = bytes;
    if (this.bytes.answers + this.bytes.tables <= maxMegabytes * 1e6) return;
    throw new LimitError("memory", `the limit of ${maxMegabytes} MB for answers and tables was reached`);
  }

  /** Runs `ask`, which puts `count` queries to the teacher, to make `total` in all. */
  async spend<T>(count: number, total: number, areTests: boolean, ask: () => Awaitable<T>): Promise<T> {
    const { maxQueries } = this.limits;
    if (total > maxQueries) throw new LimitError("queries", `the limit of ${maxQueries} queries was reached`);
    // A teacher that never waits would otherwise starve timers and signal handlers.
    if (Date.now() - this.lastYield > MILLISECONDS_BETWEEN_YIELDS) {
      await nextTurn();
      this.lastYield = Date.now();
    }
    this.checkTime();
    const start = Date.now();
    try {
      return await ask();
    } catch (error) {
      if (this.given.signal?.aborted) this.checkTime();
      throw error;
    } finally {
      const waited = Date.now() - start;
      this.secondsWaited += waited / 1000;
      if (this.given.maxSeconds === undefined && (areTests || waited >= count * SLOW_MILLISECONDS_PER_QUERY)) {
        this.deadline += Math.max(0, waited - count * CHARGED_MILLISECONDS_PER_QUERY);
      }
    }
  }

  private checkTime(): void {
    if (Date.now() >= this.deadline) {
      throw new LimitError("time", `the limit of ${this.limits.maxSeconds} seconds was reached`);
    }
    if (this.given.signal?.aborted) throw new LimitError("interrupt", "the run was interrupted");
  }
}
