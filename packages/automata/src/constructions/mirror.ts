import { multisets } from "@fstlearn/multiset";
import { mapWeights, turnedRound } from "../parts.js";
import { Transducer } from "../transducer.js";

/** The machine that reads and writes from right to left. */
export function mirror(transducer: Transducer): Transducer {
  return new Transducer(turnedRound(mapWeights(transducer, multisets.mirror)));
}
