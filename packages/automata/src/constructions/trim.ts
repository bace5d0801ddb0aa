import type { Multiset } from "@fstlearn/multiset";
import type { SparseRow } from "../automaton.js";
import { Transducer, type Parts } from "../transducer.js";

/** The states that a breadth-first search meets, in that order, as it crosses arcs from their `near` end. */
function reachable({ states, arcs }: Parts, starts: SparseRow<Multiset>, near: "from" | "to"): number[] {
  // The arcs at each state form a linked list, as an array for each would cost more than the search.
  const first = new Int32Array(states).fill(-1);
  const next = new Int32Array(arcs.length);
  for (let arc = arcs.length - 1; arc >= 0; arc--) {
    const state = near === "from" ? arcs[arc].from : arcs[arc].to;
    next[arc] = first[state];
    first[state] = arc;
  }
  const order: number[] = [];
  const seen = new Uint8Array(states);
  function visit(state: number): void {
    if (!seen[state]) order.push(state);
    seen[state] = 1;
  }
  for (const { state } of starts) visit(state);
  for (const state of order) {
    for (let arc = first[state]; arc >= 0; arc = next[arc]) visit(near === "from" ? arcs[arc].to : arcs[arc].from);
  }
  return order;
}

/** As {@link trim}, for a machine that is yet to be built. */
export function trimParts(parts: Parts): Parts {
  const isLive = new Uint8Array(parts.states);
  for (const state of reachable(parts, parts.final, "to")) isLive[state] = 1;
  const kept = reachable(parts, parts.initial, "from").filter((state) => isLive[state]);
  if (kept.length === parts.states && kept.every((state, number) => state === number)) return parts;

  const numbers = new Int32Array(parts.states).fill(-1);
  kept.forEach((state, number) => (numbers[state] = number));
  const renumber = (row: SparseRow<Multiset>): SparseRow<Multiset> =>
    row.filter(({ state }) => numbers[state] >= 0).map(({ state, weight }) => ({ state: numbers[state], weight }));
  return {
    ...parts,
    states: kept.length,
    initial: renumber(parts.initial),
    final: renumber(parts.final),
    arcs: parts.arcs
      .filter(({ from, to }) => numbers[from] >= 0 && numbers[to] >= 0)
      .map(({ from, letter, to, weight }) => ({ from: numbers[from], letter, to: numbers[to], weight })),
  };
}

/** The same machine without the states that lie on no path from a start to an end. The rest are numbered breadth-first. */
export function trim(transducer: Transducer): Transducer {
  const parts = transducer.parts();
  const trimmed = trimParts(parts);
  return trimmed === parts ? transducer : new Transducer(trimmed);
}
