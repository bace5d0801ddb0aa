import type { Word } from "@fstlearn/words";
import { drawn, type SourceMaker } from "../source.js";

/** A function that decodes or removes something leaves this little of it. */
const MAX_LEFT_OF_UNIT = 2;

/**
 * A piece followed by the tail of another, as in `&amp;lt;`, or a piece inside another. They expose a function that
 * decodes twice, or that removes only once.
 */
export const overlaps = drawn((material) => {
  const inner = material.piece();
  const outer = material.oneIn(4) ? inner : material.piece();
  const at = material.position(outer);
  if (material.oneIn(2)) return outer.slice(0, at) + inner + outer.slice(at);
  return material.oneIn(4) ? outer.slice(0, at) + inner : inner + outer.slice(at);
});

/** A piece in which one part is replaced by an input that the function was seen to rewrite to that part. */
export const preimages: SourceMaker = (material) => {
  const { random, units } = material;
  const inputsFor = new Map<string, Word[]>();
  return {
    next() {
      const letters = [...(units.length > 0 && material.oneIn(2) ? random.pick(units) : material.piece())];
      const at = material.oneIn(3) ? 0 : random.below(letters.length);
      const count = material.oneIn(2) ? 1 : random.below(MAX_LEFT_OF_UNIT + 1);
      const inputs = inputsFor.get(letters.slice(at, at + count).join(""));
      return letters.toSpliced(at, count, inputs ? random.pick(inputs) : material.piece()).join("");
    },
    observe(input, output) {
      if (output.length > MAX_LEFT_OF_UNIT || output === input) return;
      const inputs = inputsFor.get(output);
      if (!inputs) inputsFor.set(output, [input]);
      // The first few are the plainest: lists of tokens are tried before their mixtures.
      else if (inputs.length < 8) inputs.push(input);
      if (!inputs && input.length > output.length + 1) material.add(units, input);
    },
  };
};
