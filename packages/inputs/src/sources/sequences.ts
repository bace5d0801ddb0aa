import type { Word } from "@fstlearn/words";
import { drawn } from "../source.js";

/** Pieces one after another, some in another case, and some with a letter between them. */
export const sequences = drawn((material) => {
  let word: Word = "";
  for (let left = 2 + material.random.below(4); left > 0 && word.length < material.reach; left--) {
    word += material.oneIn(8) ? material.recase(material.piece()) : material.piece();
    if (material.oneIn(6)) word += material.letter();
  }
  return word;
});

/** A stem with pieces for its affixes, as rules for natural language expect. */
export const affixes = drawn((material) => {
  const maybe = (odds: number): Word => (material.oneIn(odds) ? material.piece() : "");
  const word = material.oneIn(5) ? material.piece() + material.stem() : material.stem() + material.piece();
  return material.oneIn(8) ? material.recase(word + maybe(2)) : word + maybe(2);
});
