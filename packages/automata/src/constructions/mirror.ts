import { multisets } from "@fstlearn/multiset";
import type { Rule } from "@fstlearn/words";
import { mapWeights, turnedRound } from "../parts.js";
import { Transducer } from "../transducer.js";

/** The machine that reads and writes from right to left. */
export function mirror(transducer: Transducer): Transducer {
  const reversed = (rule: Rule): Rule =>
    rule.kind === "shift" ? rule : rule.kind === "reversed" ? rule.rule : { kind: "reversed", rule };
  const rules = transducer.rules?.map((list) => list?.map(reversed));
  return new Transducer({ ...turnedRound(mapWeights(transducer, multisets.mirror)), rules });
}
