import { unansweredInput } from "@fstlearn/contracts";
import type { Word } from "@fstlearn/words";
import type { Material } from "./material.js";
import { MAX_ROUTINE_LENGTH } from "./sources/lengths.js";

/** Without a clue, lengths go on doubling until they have passed 65,536, the largest of the usual limits. */
const BLIND = { first: 520, last: 70_000 };
/** The longest input for a length that the code names. Its answers stay well below the limit on their size. */
const MAX_LENGTH = 2 ** 21;
/** Lengths double, so a quadratic function that took this long would take seconds on the next. */
const MAX_MILLISECONDS_PER_INPUT = 150;

/** What the long inputs showed. */
export interface LongInputs {
  /** The first that showed a fault. */
  readonly found: readonly Word[];
  /** The length at which the function first failed to answer, if it did. */
  readonly unansweredLength?: number;
}

/**
 * Asks ever longer inputs, to find a length past which a function changes its ways. `faultsAmong` asks some, and gives
 * those that show a fault. It ends early if the function gets slow, or cannot take the length.
 */
export async function askLongInputs(
  material: Material,
  faultsAmong: (words: readonly Word[]) => Promise<readonly Word[]>,
): Promise<LongInputs> {
  const named = material.code.lengths.filter((length) => length > MAX_ROUTINE_LENGTH && length < MAX_LENGTH);
  const lengths = named.map((length) => length + 1);
  for (let length = BLIND.first; length < Math.max(BLIND.last, ...named); length *= 2) lengths.push(length);

  for (const length of lengths.sort((a, b) => a - b)) {
    let mixed = "";
    while (mixed.length < BLIND.first) mixed += material.stem() + material.piece();
    const words = [material.letters.plain[0], mixed].map((unit) => unit.repeat(Math.ceil(length / [...unit].length)));
    const start = Date.now();
    try {
      const found = await faultsAmong(words);
      if (found.length > 0) return { found };
    } catch (error) {
      if ((unansweredInput(error)?.length ?? 0) >= length) return { found: [], unansweredLength: length };
      throw error;
    }
    if (Date.now() - start > MAX_MILLISECONDS_PER_INPUT * words.length) break;
  }
  return { found: [] };
}
