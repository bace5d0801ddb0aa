import { isNatural } from "@fstlearn/algebra";
import type { Multiset } from "@fstlearn/multiset";
import type { Transducer } from "../transducer.js";

/** Whether some count is negative or a fraction. */
export const isSignedWeight = (weight: Multiset): boolean => weight.some(({ count }) => !isNatural(count));

/** Whether some count in a weight is negative or a fraction. */
export function isSigned(machine: Transducer): boolean {
  return (
    machine.final.some(isSignedWeight) || !machine.everyRow((row) => !row.some(({ weight }) => isSignedWeight(weight)))
  );
}

/** Whether a weight is at most one output, once. */
export const isSingle = (weight: Multiset): boolean => weight.length <= 1 && weight.every(({ count }) => count === 1);

/** Whether there is at most one start and one arc for each state and letter, and every weight is a single output. */
export function isDeterministic(machine: Transducer): boolean {
  return (
    machine.final.every(isSingle) &&
    machine.everyRow((row) => row.length <= 1 && row.every(({ weight }) => isSingle(weight)))
  );
}
