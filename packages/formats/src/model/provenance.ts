import type { CharSet } from "@fstlearn/words";

/** How far a model, or a claim about one, is known to be right. `"gave-up"` marks unfinished work. */
export type Verdict = "proved" | "tested" | "gave-up";

/** How a model came about. */
export interface Provenance {
  /** How far the model is known to be right. */
  readonly verdict: Verdict;
  /** The least number of states, if it is known. */
  readonly rank: number | null;
  /** A sentence on what was tested, or on why learning stopped. */
  readonly summary?: string;
  /** The characters that learning had to leave out of the alphabet. */
  readonly setAside?: CharSet;
}

/**
 * The verdict of whatever rests on all of these: `gave-up` is weaker than `tested`, and that than `proved`. A machine
 * without a verdict stands for nothing but itself, and so weakens nothing.
 */
export function weakestVerdict(...verdicts: readonly (Verdict | undefined)[]): Verdict {
  return verdicts.includes("gave-up") ? "gave-up" : verdicts.includes("tested") ? "tested" : "proved";
}
