// The order in which characters are sorted, and the first guess for those that are never asked by themselves.
import { lettersOf } from "@fstlearn/inputs";
import { CharSet } from "@fstlearn/words";
import type { Sorter, Tier } from "./sorter.js";

/** One character in so many is asked by itself. Both are primes, so that no period of the code points hides from them. */
const STRIDES = { varied: 251, uniform: 509, unassigned: 8191 };
/** Where an encoding, or the usual width of an escape, changes. */
const EDGES = [0x80, 0x100, 0x800, 0x1000, 0x10000, 0x100000];
/** The code may name a whole table of characters, and they are sorted anew for each hypothesis. */
const MAX_NAMED = 2000;

let tiers: [Exclude<Tier, "likely">, CharSet][] | undefined;

/** All characters, by how much they differ among themselves. Letters without case are most of those that are assigned. */
function tiersOfUnicode(): NonNullable<typeof tiers> {
  if (tiers) return tiers;
  const planes = CharSet.parse("0-3FFFF E0000-E0FFF");
  const assigned = planes.minus(planes.matching(/[\p{Cn}\p{Co}]/u));
  const uniform = assigned.matching(/\p{Lo}/u);
  return (tiers = [
    ["varied", assigned.minus(uniform)],
    ["uniform", uniform],
    ["unassigned", CharSet.all.minus(assigned)],
  ]);
}

/** The characters that programs most often treat specially, and those in `texts`. */
export function likelyCharacters(texts: readonly string[]): CharSet {
  const { notable, kinds } = lettersOf();
  const named = [...new Set(texts.join(""))].slice(0, MAX_NAMED);
  return CharSet.of([...notable, ...kinds(), ...named].join("")).union(CharSet.parse("0-3000").matching(/\s/u));
}

/** Runs of a tier's characters, each of which lies between two edges and is at most a stride long. */
function blocksOf(characters: CharSet, stride: number): number[][] {
  const blocks: number[][] = [];
  let [block, edge] = [[] as number[], 0];
  characters.forEach((code) => {
    if (block.length % stride === 0 || code >= edge) {
      blocks.push((block = []));
      edge = EDGES.find((next) => next > code) ?? Infinity;
    }
    block.push(code);
  });
  return blocks;
}

/** Sorts all of `characters`. The first of each block is asked by itself, and the rest are at first taken to be like it. */
export async function sweep(sorter: Sorter, characters: CharSet): Promise<void> {
  const plan = tiersOfUnicode().map(([tier, members]) => ({
    tier,
    blocks: blocksOf(members.intersect(characters), STRIDES[tier]),
  }));
  await sorter.guess(
    plan.flatMap(({ blocks }) => blocks.map(([first]) => first)),
    "likely",
  );
  await sorter.settle();
  for (const { tier, blocks } of plan) {
    const kinds = blocks.map(([first]) => sorter.guesses.get(first)!);
    for (const kind of new Set(kinds)) {
      const codes = ([] as number[]).concat(
        ...blocks.filter((_, i) => kinds[i] === kind).map((block) => block.slice(1)),
      );
      if (kind.table) await sorter.guess(codes, tier === "unassigned" ? "uniform" : tier);
      else sorter.assume(kind, codes, tier);
    }
    await sorter.settle();
  }
}
