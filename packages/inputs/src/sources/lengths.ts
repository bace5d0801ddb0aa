import type { Word } from "@fstlearn/words";
import type { Material } from "../material.js";
import { drawn, listed } from "../source.js";

/** Longer inputs are costly, and are tried only one length at a time. */
export const MAX_ROUTINE_LENGTH = 5000;

/** A letter of each width in UTF-8, and the space, which is often trimmed before or after a cut. */
const FILLERS = [
  ["é", 2],
  ["€", 3],
  ["😀", 4],
  ["😀", 2],
  [" ", 1],
] as const;

const routineLengths = ({ code, favoured }: Material): number[] =>
  [...new Set([...favoured.lengths, ...code.lengths])].filter((length) => length <= MAX_ROUTINE_LENGTH);

/** Runs of one letter just below, at and above each number in the code, counted in letters, code units and bytes. */
export const lengths = listed(function* (material) {
  const { plain, wordOf } = material.letters;
  for (const [filler, width] of [[plain[0], 1] as const, ...FILLERS.map(([text, n]) => [wordOf(text), n] as const)]) {
    for (const length of filler ? routineLengths(material) : []) {
      for (const step of [1, 0, -1]) yield filler!.repeat(Math.floor(length / width) + step);
    }
  }
});

/** Pieces at the ends of a run that brings them to the edge of a length. A rule may need a keyword and a length. */
export const piecesAtLengths = drawn((material) => {
  const { random } = material;
  const { lengths } = material.oneIn(2) && material.favoured.lengths.length > 0 ? material.favoured : material.code;
  const maybe = (): Word => (material.oneIn(3) ? "" : material.piece());
  const [head, tail, unit] = [maybe(), maybe(), material.oneIn(4) ? material.piece() : material.letter()];
  const length = random.pick(lengths);
  // A test costs as much as it is long, so the longer it would be, the rarer it is.
  if (!(length <= MAX_ROUTINE_LENGTH) || random.below(length) > material.reach) return head + unit + tail;
  const room = length + random.below(5) - 2 - head.length - (material.oneIn(2) ? tail.length : 0);
  return head + unit.repeat(Math.max(0, room / (unit.length || 1))) + tail;
});
