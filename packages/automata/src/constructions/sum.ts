import type { Interruptible } from "@fstlearn/contracts";
import { multisets } from "@fstlearn/multiset";
import { align } from "./align.js";
import { sideBySide } from "../parts.js";
import { Transducer } from "../transducer.js";

/** The machine that gives the outputs of both; one that both give counts twice. It reads the texts of either. */
export function sum(left: Transducer, right: Transducer): Transducer {
  return new Transducer(sideBySide(...align(left, right)));
}

/** The machine for `left` − `right`, over their common alphabet. Outputs that they share cancel. */
export function difference(left: Transducer, right: Transducer, options?: Interruptible): Transducer {
  const [a, b] = align(left, right, options);
  const initial = b.initial.map(({ state, weight }) => ({ state, weight: multisets.negate(weight) }));
  return new Transducer(sideBySide(a, { ...b, initial }));
}
