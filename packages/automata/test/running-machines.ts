import { rational, seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { Transducer } from "../src/index.js";

/** A machine from arcs `[from, symbol, weight as text, to]`, and initial and final states that write nothing. */
export function machine(symbols, initial, arcs, final) {
  const alphabet = Alphabet.from(symbols);
  const entries = (states) => states.map((state) => ({ state, weight: multisets.one }));
  return new Transducer({
    alphabet,
    states: 1 + Math.max(0, ...initial, ...final, ...arcs.flatMap(([from, , , to]) => [from, to])),
    initial: entries(initial),
    final: entries(final),
    arcs: arcs.map(([from, symbol, weight, to]) => ({
      from,
      to,
      letter: alphabet.symbols.indexOf(symbol),
      weight: multisets.parse(weight),
    })),
  });
}

/** The same machine with its arcs scaled by 1, −1 or 1/2. */
export function withSigns(transducer, seed) {
  const random = seededRandom(seed);
  const scale = (weight) => multisets.multiply(multisets.term("", random.pick([1, -1, -1, rational(1, 2)])), weight);
  const parts = transducer.parts();
  return new Transducer({ ...parts, arcs: parts.arcs.map((arc) => ({ ...arc, weight: scale(arc.weight) })) });
}

/** aⁿ gives every word of n letters x and y. aⁿb gives only zⁿ, because all those cancel. */
export const cancelling = machine(
  "ab",
  [0, 1, 2],
  [
    [0, "a", '"x" + "y"', 0],
    [1, "a", '"x" + "y"', 1],
    [2, "a", '"z"', 2],
    [0, "b", '{1/3}""', 3],
    [1, "b", '{-1/3}""', 3],
    [2, "b", '""', 3],
  ],
  [0, 3],
);
