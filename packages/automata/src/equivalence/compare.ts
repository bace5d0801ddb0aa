import type { Word } from "@fstlearn/words";
import { difference } from "../constructions/sum.js";
import { spellable } from "../constructions/text.js";
import type { Transducer } from "../transducer.js";
import { inputsWithOutput } from "./members.js";
import type { CompareOptions } from "./nonzero.js";

/** How two transducers compare. Both verdicts are proved. */
export type Comparison =
  | { readonly verdict: "same" }
  | {
      readonly verdict: "different";
      /** Inputs on which they differ, shortest first, as text and as words over the common alphabet. */
      readonly differences: readonly { readonly input: string; readonly word: Word }[];
    };

/**
 * Decides whether two transducers give the same outputs, with the same multiplicities, on every text. It takes no
 * account of alignment, delay or ambiguity, and never lists an output.
 */
export function compareTransducers(left: Transducer, right: Transducer, options: CompareOptions = {}): Comparison {
  const machine = spellable(difference(left, right, options), options);
  const differences = inputsWithOutput(machine, options).map((input) => ({
    input,
    word: machine.alphabet.parse(input),
  }));
  return differences.length === 0 ? { verdict: "same" } : { verdict: "different", differences };
}
