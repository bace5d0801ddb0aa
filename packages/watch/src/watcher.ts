import { isPromise, type Clues, type CodeCoverage, type StringFunction } from "@fstlearn/contracts";
import { mergeClues } from "@fstlearn/inputs";
import { Collector } from "./collector.js";
import type { ScriptCoverage } from "./inspector.js";
import { Spies } from "./spies.js";
import { Walk, type Instruments } from "./walk.js";

/** A look at the counters costs about a millisecond, and finding one input among a thousand takes some fifteen. */
const MAX_LOOKS = 400;
/** Watching is a preparation, so a slow function gets fewer inputs. */
const MAX_MILLISECONDS = 2000;

/** Calls a function under observation, and keeps what was seen. */
export class Watcher {
  /** The inputs that each reached code that no earlier one had. */
  readonly telling: string[] = [];
  /** How many inputs were run. */
  inputs = 0;
  private readonly spied: Collector;
  private readonly spies: Spies;
  private walked: { walk: Walk; functionsRun: number } | undefined;
  private looks = 0;
  private millisecondsLeft = MAX_MILLISECONDS;

  constructor(
    private readonly fn: StringFunction,
    private readonly instruments: Instruments,
  ) {
    this.spied = new Collector(instruments.isWanted);
    this.spies = new Spies(this.spied);
  }

  /** Whether the function has used up the time for watching. */
  get isOutOfTime(): boolean {
    return this.millisecondsLeft <= 0;
  }

  /** All that the function refers to. It is walked again whenever more of its functions have run. */
  get walk(): Walk {
    const functionsRun = this.functionsRun();
    if (this.walked?.functionsRun !== functionsRun) {
      const walk = new Walk(this.fn, this.instruments);
      this.walked = { walk, functionsRun: 0 };
      this.walked.functionsRun = this.functionsRun();
    }
    return this.walked.walk;
  }

  /** A number that grows when there are new clues. */
  get clueCount(): number {
    return this.walk.near.size + this.spied.size;
  }

  /**
   * Runs inputs, and gives their answers and whether they reached new code. An exception counts as no answer. With
   * `trace`, it finds out which inputs reached it, by running halves again.
   */
  async run(inputs: readonly string[], trace: boolean): Promise<{ answers: unknown[]; isNew: boolean }> {
    const { reached } = this.instruments;
    const { answers, look } = await this.observe(inputs, true);
    this.inputs += answers.length;
    const isNew = !!reached && !!this.walked && reached.isNew(look, this.walked.walk.scriptIds);
    if (isNew && trace) await this.trace(inputs, look);
    reached?.record(look);
    return { answers, isNew };
  }

  /** The clues so far, with or without the strings that have no role, and how much of the code was reached. */
  findings(withLiterals: boolean): { clues: Clues; coverage?: CodeCoverage } {
    const { walk } = this;
    const { reached } = this.instruments;
    const guards: (readonly string[])[] = [];
    const statuses = new Map<string, Map<number, "reached" | "unreached">>();
    const opaque = new Set<string>();
    for (const { reading, place } of walk.functions) {
      for (const { start, guard } of reading.branches) {
        const status = place && reached!.statusAt(place.scriptId, place.start + start);
        if (status !== "reached" && guard.length > 0) guards.push(guard);
        if (typeof status === "object") opaque.add(`${place!.scriptId} ${status.opaque}`);
        if (typeof status !== "string") continue;
        if (!statuses.has(place!.scriptId)) statuses.set(place!.scriptId, new Map());
        statuses.get(place!.scriptId)!.set(place!.start + start, status);
      }
    }
    const far = walk.far.clues();
    const second = { entries: [...far.needles, ...far.entries], literals: far.literals };
    const all = mergeClues(walk.near.clues(), this.spied.clues(), second, { guards, inputs: this.telling });
    const clues = withLiterals ? all : { ...all, literals: [] };
    if (!reached || walk.functions.length === 0) return { clues };

    const unreached = [...statuses].flatMap(([scriptId, byOffset]) => {
      const offsets = [...byOffset.keys()].filter((offset) => byOffset.get(offset) === "unreached");
      return reached.placesOf(
        scriptId,
        offsets.sort((a, b) => a - b),
      );
    });
    const branches = [...statuses.values()].reduce((sum, { size }) => sum + size, 0);
    return { clues, coverage: { inputs: this.inputs, branches, unreached, opaqueFunctions: opaque.size } };
  }

  /** How many functions have run in the scripts that the function is known to use. */
  private functionsRun(): number {
    return this.instruments.reached?.countRun(this.walked?.walk.scriptIds ?? []) ?? 0;
  }

  private async trace(inputs: readonly string[], look: readonly ScriptCoverage[]): Promise<void> {
    const { reached } = this.instruments;
    const isNew = (look: readonly ScriptCoverage[]): boolean => reached!.isNew(look, this.walked!.walk.scriptIds);
    if (inputs.length === 1) {
      this.telling.push(inputs[0]);
      return reached!.record(look);
    }
    const middle = inputs.length >> 1;
    for (const half of [inputs.slice(0, middle), inputs.slice(middle)]) {
      if (!isNew(look) || this.looks++ > MAX_LOOKS || this.isOutOfTime) return;
      const { look: part } = await this.observe(half, false);
      if (isNew(part)) await this.trace(half, part);
    }
  }

  private async observe(
    inputs: readonly string[],
    spy: boolean,
  ): Promise<{ answers: unknown[]; look: readonly ScriptCoverage[] }> {
    const { inspector, reached } = this.instruments;
    const deadline = Date.now() + this.millisecondsLeft;
    const answers: unknown[] = [];
    const callUntilPromise = (): void => {
      do {
        try {
          answers.push(this.fn(inputs[answers.length]));
        } catch {
          answers.push(undefined);
        }
      } while (answers.length < inputs.length && !isPromise(answers.at(-1)) && Date.now() < deadline);
    };
    while (answers.length < inputs.length && Date.now() < deadline) {
      if (spy) this.spies.during(callUntilPromise);
      else callUntilPromise();
      if (isPromise(answers.at(-1))) answers.push(await Promise.resolve(answers.pop()).catch(() => undefined));
    }
    this.millisecondsLeft = deadline - Date.now();
    return { answers, look: reached ? inspector!.takeCoverage() : [] };
  }
}
