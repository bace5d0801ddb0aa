import { getHeapStatistics } from "node:v8";
import { DEFAULT_LIMITS } from "@fstlearn/contracts";
import type { LearnOptions } from "@fstlearn/learner";
import { notice } from "../terminal.js";
import type { LearningFlags } from "./options.js";

/** The rest is for garbage, and for the estimate's error. */
const USABLE_SHARE_OF_HEAP = 0.6;

/** The library's options for these flags. Memory is limited to what Node's heap holds: past it, all would be lost. */
export function learnOptions(flags: LearningFlags): LearnOptions {
  const { algorithm, seed, tests, maxStates, maxSeconds, maxQueries, maxOutputs } = flags;
  const usable = Math.floor((USABLE_SHARE_OF_HEAP * getHeapStatistics().heap_size_limit) / 1e6);
  const maxMegabytes = Math.min(flags.maxMegabytes ?? DEFAULT_LIMITS.maxMegabytes, usable);
  if (maxMegabytes < (flags.maxMegabytes ?? 0)) {
    notice(`Node's heap allows only ${usable} MB; for more, set NODE_OPTIONS=--max-old-space-size=MEGABYTES`);
  }
  return { algorithm, seed, tests, maxStates, maxSeconds, maxQueries, maxOutputs, maxMegabytes };
}
