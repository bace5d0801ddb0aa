import type { Interruptible } from "@fstlearn/contracts";
import type { Word } from "@fstlearn/words";
import { compareTransducers, difference } from "../../equivalence/compare.js";
import type { Transducer } from "../../transducer.js";
import { walkToOutput } from "./walk.js";

/** A shortest input word on which two machines with the same input alphabet differ, or nothing if they are equal. */
export function shortestDifference(
  left: Transducer,
  right: Transducer,
  { checkpoint }: Interruptible,
): Word | undefined {
  // The comparison itself walks only large machines, but products are nearly deterministic at any size.
  const walked = walkToOutput(difference(left, right), checkpoint);
  if (walked) return walked.word;
  const comparison = compareTransducers(left, right, { checkpoint });
  return comparison.verdict === "same" ? undefined : comparison.differences[0].word;
}
