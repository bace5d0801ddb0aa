import { LimitError } from "@fstlearn/algebra";
import { MAX_STATES, type SearchLimits } from "@fstlearn/automata";
import { Budget } from "@fstlearn/contracts";
import type { Command } from "commander";
import { positiveInteger, positiveNumber } from "../arguments.js";
import { advised } from "../terminal.js";

/** The options that {@link addLimitOptions} declares. */
export interface LimitFlags {
  readonly maxStates?: number;
  readonly maxSeconds: number;
}

/** Declares the limit on time and, unless `states` is false, that on size. */
export function addLimitOptions(command: Command, { states = true } = {}): Command {
  if (states) command.option("--max-states <n>", "give up past this many states", positiveInteger, MAX_STATES);
  return command.option("--max-seconds <n>", "give up after this long", positiveNumber, 120);
}

/** The limits for the library. The clock starts now. */
export function limitsOf({ maxStates, maxSeconds }: LimitFlags): SearchLimits {
  const budget = new Budget({ maxSeconds });
  function checkpoint(): void {
    try {
      budget.checkpoint();
    } catch (error) {
      throw advised(error, LimitError, "--max-seconds allows more");
    }
  }
  return { maxStates, checkpoint };
}
