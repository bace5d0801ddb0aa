import type { Word } from "@fstlearn/words";
import type { StateWords } from "./material.js";

/** How many words have at most `length` letters. */
function countWords(letters: number, length: number): number {
  return length < 0 ? 0 : letters === 1 ? length + 1 : (letters ** (length + 1) - 1) / (letters - 1);
}

/** The greatest length, up to `maxLength`, for which there are at most `count` words; −1 if there is none. */
export function affordableLength(letters: number, count: number, maxLength: number): number {
  let length = -1;
  while (length < maxLength && countWords(letters, length + 1) <= count) length++;
  return length;
}

/** Every word up to a length, shortest first. */
export function* allWords(letters: readonly Word[], maxLength: number): Generator<Word> {
  let level = [""];
  for (let length = 0; length <= maxLength; length++) {
    yield* level;
    if (length < maxLength) level = level.flatMap((word) => letters.map((letter) => word + letter));
  }
}

/**
 * The W-method: (X ∪ {ε}) Σ^{≤ k+1} (Y ∪ {ε}), for `middleLength` = k + 1. These words find every error of a hypothesis
 * of rank r, if the target's rank is at most r + k.
 */
export function* wMethod(
  letters: readonly Word[],
  { prefixes, suffixes }: StateWords,
  middleLength: number,
): Generator<Word> {
  const [starts, ends] = [new Set(["", ...prefixes]), new Set(["", ...suffixes])];
  for (const middle of allWords(letters, middleLength)) {
    for (const start of starts) {
      // A row that is a start itself was covered with a shorter middle.
      if (middle !== "" && starts.has(start + middle)) continue;
      for (const end of ends) yield start + middle + end;
    }
  }
}
