import { drawn } from "../source.js";

/** Short words over two to five letters. Patterns of repetition and order show there, which a large alphabet dilutes. */
export const fewLetters = drawn((material) => {
  const { random } = material;
  const letters = [material.oneIn(2) ? random.pick(material.letters.plain) : material.letter()];
  for (let more = 1 + random.below(4); more > 0; more--) letters.push(material.letter());
  return material.join(2 + random.below(9), letters);
});

/** Words of any letters, up to the length of a long word. */
export const anyLetters = drawn((material) => material.join(1 + material.random.below(Math.min(material.reach, 24))));
