// Makes classes fewer and larger. Every character keeps exactly the arcs that it had.
import { multisets } from "@fstlearn/multiset";
import { CharSet, spellPieces } from "@fstlearn/words";
import type { Kind } from "./kind.js";
import type { Matrix } from "./paths.js";

/** The members of a kind of up to this size are offered to the larger ones. */
const MAX_REHOMED = 256;
/** A rule with fewer members takes more room than their entries in a table. */
const LEAST_FOR_A_RULE = 64;
/** Only so many of the largest kinds take others in. */
const MAX_HOMES = 32;

const areEqual = (left: Matrix, right: Matrix): boolean =>
  left.every(({ weight }, i) => multisets.equals(weight, right[i].weight));
const placesOf = ({ template }: Kind): string => template.map(({ from, to }) => `${from} ${to}`).join();

/** The same characters, with those of small kinds moved to a larger kind that fits, or else to a table that is there. */
export function tidied(given: ReadonlyMap<Kind, CharSet>): Map<Kind, CharSet> {
  const kinds = new Map([...given].sort(([, a], [, b]) => b.size - a.size));
  const homes = [...kinds.keys()].filter(({ table }) => !table).slice(0, MAX_HOMES);
  const places = new Map(Array.from(kinds.keys(), (kind) => [kind, placesOf(kind)]));
  function move(codes: readonly number[], from: Kind, to: Kind): void {
    if (codes.length === 0) return;
    kinds.set(from, kinds.get(from)!.minus(CharSet.of(codes))).set(to, kinds.get(to)!.union(CharSet.of(codes)));
  }
  for (const kind of [...kinds.keys()].reverse()) {
    for (const home of given.get(kind)!.size > MAX_REHOMED ? [] : homes) {
      if (home === kind) break;
      const members = places.get(home) === places.get(kind) ? [...kinds.get(kind)!] : [];
      move(
        members.filter((code) => areEqual(kind.matrixOf(code), home.matrixOf(code))),
        kind,
        home,
      );
    }
  }
  for (const [kind, members] of kinds) {
    const { open, pieces = [] } = kind.origin ?? {};
    if (!open || members.size >= LEAST_FOR_A_RULE || (kinds.get(open)?.size ?? 0) < LEAST_FOR_A_RULE) continue;
    members.forEach((code) => open.table!.set(code, spellPieces(pieces, code)));
    move([...members], kind, open);
  }
  return kinds;
}
