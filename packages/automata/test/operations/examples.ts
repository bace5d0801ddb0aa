import { rational, seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { Transducer } from "../../src/index.js";

/** A machine from arcs `[from, symbol, output, to, count?]`, and starts and ends `[state, output, count?]`. */
export function machine(symbols, arcs, final, { initial = [[0, ""]], outputAlphabet = undefined } = {}) {
  const alphabet = Alphabet.from(symbols);
  const term = (text, count) => multisets.term(outputAlphabet?.parse(text) ?? text, count);
  const entry = ([state, text, count]) => ({ state, weight: term(text, count) });
  return new Transducer({
    alphabet,
    outputAlphabet,
    states: 1 + Math.max(...arcs.flatMap(([from, , , to]) => [from, to]), ...[...initial, ...final].map(([q]) => q)),
    initial: initial.map(entry),
    final: final.map(entry),
    arcs: arcs.map(([from, symbol, text, to, count]) => ({
      from,
      to,
      letter: alphabet.symbols.indexOf(symbol),
      weight: term(text, count),
    })),
  });
}

/** The one-state machine that replaces each symbol by one or more texts. */
export function substitution(table, { alphabet = Object.keys(table), outputAlphabet = undefined } = {}) {
  const arcs = Object.entries(table).flatMap(([symbol, texts]) => [texts].flat().map((text) => [0, symbol, text, 0]));
  return machine(alphabet, arcs, [[0, ""]], { outputAlphabet });
}

/** Drops the blanks at the end. */
export const trimEnd = machine(
  "a ",
  [
    [0, "a", "a", 0],
    [0, " ", " ", 1],
    [1, " ", " ", 1],
    [1, "a", "a", 0],
    [0, " ", "", 2],
    [2, " ", "", 2],
  ],
  [
    [0, ""],
    [2, ""],
  ],
);

/** An equal machine whose paths cancel: several changes of basis gᵢ ← gᵢ + q·gⱼ, each by two matrix products. */
export function disguise(transducer, seed, letters = "xy") {
  const random = seededRandom(seed);
  const { states } = transducer;
  let result = transducer;
  for (let change = 0; states > 1 && change < 1.5 * states; change++) {
    const i = random.below(states);
    const j = (i + 1 + random.below(states - 1)) % states;
    const q = multisets.term(random.pick(["", "", ...letters]), random.pick([1, -1, -2, rational(1, 2)]));
    const rows = (items, key) =>
      items.flatMap((item) =>
        item[key] === j ? [item, { ...item, [key]: i, weight: multisets.multiply(q, item.weight) }] : [item],
      );
    const columns = (items, key) =>
      items.flatMap((item) =>
        item[key] === i
          ? [item, { ...item, [key]: j, weight: multisets.multiply(item.weight, multisets.negate(q)) }]
          : [item],
      );
    const parts = result.parts();
    result = new Transducer({
      ...parts,
      initial: columns(parts.initial, "state"),
      arcs: columns(rows(parts.arcs, "from"), "to"),
      final: rows(parts.final, "state"),
    });
  }
  return result;
}

/** The numbers 1 to `count`. */
export const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);
