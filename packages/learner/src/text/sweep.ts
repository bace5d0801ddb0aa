// The order in which characters are sorted, and the first guess for those that are never asked by themselves.
import { lettersOf, tiers } from "@fstlearn/inputs";
import { CharSet, type Run } from "@fstlearn/words";
import { sortByBits } from "./bit-fields.js";
import type { Sorter } from "./sorter.js";

/** One character in so many is asked by itself. Both are primes, so that no period of the code points hides from them. */
const STRIDES = { varied: 251, uniform: 509, unassigned: 8191 };
const TIERS = ["varied", "uniform", "unassigned"] as const;
/** The characters with two, three and four bytes in UTF-8. */
const WIDTHS = ["80-7FF", "800-FFFF", "10000-10FFFF"];
/** Where an encoding, or the usual width of an escape, changes. */
const EDGES = [0x80, 0x100, 0x800, 0x1000, 0x10000, 0x100000];
/** The marks and selectors that go with letters of any script. */
const GENERAL_MARKS = "300-36F 20D0-20F0 FE00-FE0F";
/** The code may name a whole table of characters, and they are sorted anew for each hypothesis. */
const MAX_NAMED = 2000;

/** The characters that programs most often treat specially, and those in `texts`. */
export function likelyCharacters(texts: readonly string[]): CharSet {
  const { notable, kinds } = lettersOf();
  const named = [...new Set(texts.join(""))].slice(0, MAX_NAMED);
  return CharSet.of([...notable, ...kinds(), ...named].join(""))
    .union(CharSet.parse("0-3000").matching(/\s/u))
    .union(CharSet.parse(GENERAL_MARKS));
}

/** The first code point of each block of a tier. A block lies between two edges, and has at most a stride of characters. */
function startsOfBlocks(characters: CharSet, stride: number): number[] {
  const starts: number[] = [];
  let [room, edge] = [0, 0];
  for (const [first, end] of characters.runs()) {
    for (let code = first; code < end;) {
      if (room === 0 || code >= edge) [room, edge] = [stride, EDGES.find((next) => next > code) ?? Infinity];
      if (room === stride) starts.push(code);
      const step = Math.min(room, end - code, edge - code);
      [code, room] = [code + step, room - step];
    }
  }
  return starts;
}

/** Sorts all of `characters`. The first of each block is asked by itself, and the rest are at first taken to be like it. */
export async function sweep(sorter: Sorter, characters: CharSet): Promise<void> {
  for (const width of WIDTHS) {
    for (const [kind, members] of await sortByBits(
      sorter,
      sorter.unsorted(characters).intersect(CharSet.parse(width)),
    )) {
      const fresh = members.minus(CharSet.of(sorter.guesses.keys()));
      for (const tier of TIERS) sorter.assume(kind, fresh.intersect(tiers()[tier]), tier);
    }
  }
  characters = sorter.unsorted(characters);
  const plan = TIERS.map((tier) => ({
    tier,
    starts: startsOfBlocks(tiers()[tier].intersect(characters), STRIDES[tier]),
  }));
  await sorter.guess(
    plan.flatMap(({ starts }) => starts),
    "likely",
  );
  await sorter.settle();
  for (const { tier, starts } of plan) {
    const kinds = starts.map((code) => sorter.guesses.get(code)!);
    for (const kind of new Set(kinds)) {
      const blocks = starts.flatMap((code, i): Run[] =>
        kinds[i] === kind ? [[code + 1, starts[i + 1] ?? 0x110000]] : [],
      );
      const members = CharSet.ofRuns(blocks).intersect(tiers()[tier]).intersect(characters);
      if (kind.table) await sorter.guess([...members], tier === "unassigned" ? "uniform" : tier);
      else sorter.assume(kind, members, tier);
    }
    await sorter.settle();
  }
}
