import { isNatural, rationals, type Rational } from "@fstlearn/algebra";
import type { Engine } from "./engine.js";
import { add, multiply } from "./limits.js";
import { cellOf } from "./tables.js";

/** Halving keeps the factors of each product alike in size, which is far quicker than one after another. */
function productOf(factors: readonly Rational[]): Rational {
  if (factors.length === 1) return factors[0];
  const half = factors.length >> 1;
  return rationals.multiply(productOf(factors.slice(0, half)), productOf(factors.slice(half)));
}

/** The sum of the counts of all outputs of the loaded word, in one step for each letter and live edge. */
export function sumOfCounts({ tables, live, letters, length }: Engine): Rational {
  const { firstEdge, target, count, states } = tables;
  live.scan(letters, 0, length);
  const factors: Rational[] = [];
  let row = new Map<number, Rational>([[states - 2, 1]]);
  for (let at = 0; at < length; at++) {
    const next = new Map<number, Rational>();
    for (const [state, times] of row) {
      const cell = cellOf(tables, state, letters[at]);
      for (let edge = firstEdge[cell]; edge < firstEdge[cell + 1]; edge++) {
        if (!live.has(at, target[edge])) continue;
        const product = count[edge] === 1 ? times : multiply(times, count[edge]);
        next.set(target[edge], add(next.get(target[edge]) ?? 0, product));
      }
    }
    row = next;
    // Where all paths meet, a large count is set aside, so that the next steps stay cheap.
    if (row.size !== 1) continue;
    const [[state, times]] = row;
    if (typeof times === "number" || !isNatural(times)) continue;
    factors.push(times);
    row.set(state, 1);
  }
  return productOf([...factors, row.get(states - 1) ?? 0]);
}
