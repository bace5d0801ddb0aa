import { firstLetter, type Word } from "@fstlearn/words";
import type { Material } from "../material.js";
import type { SourceMaker } from "../source.js";

/** Outputs are far more plentiful than a pool needs. */
const OUTPUTS_PER_ECHO = 16;

/** Deletes, doubles or replaces a letter, inserts a letter or a piece, cuts off an end, or changes the case. */
export function mutate(word: Word, material: Material): Word {
  const at = material.position(word);
  const [before, rest] = [word.slice(0, at), word.slice(at)];
  const letter = rest && firstLetter(rest);
  const after = rest.slice(letter.length);
  switch (material.random.below(9)) {
    case 0:
      return before + after;
    case 1:
      return before + letter + rest;
    case 2:
    case 3:
      return before + material.letter() + after;
    case 4:
      return before + material.letter() + rest;
    case 5:
      return before + material.piece() + rest;
    case 6:
      return material.oneIn(2) ? before + material.piece() : material.piece() + rest;
    case 7:
      return material.oneIn(2) ? word + material.letter() : material.letter() + word;
    default:
      return material.recase(word);
  }
}

/** Small changes to the inputs that mattered, to other pieces, and to the function's own outputs. */
export const mutations: SourceMaker = (material) => {
  const { random, telling } = material;
  let outputs = 0;
  return {
    next() {
      let word = telling.length > 0 && !material.oneIn(3) ? random.pick(telling) : material.piece();
      for (let edits = 1 + random.below(3); edits > 0; edits--) word = mutate(word, material);
      return word;
    },
    observe(_, output) {
      if (outputs++ % OUTPUTS_PER_ECHO !== 0 || output.length > material.reach) return;
      const echo = material.letters.wordOf(output);
      if (echo) material.add(material.echoes, echo);
    },
  };
};
