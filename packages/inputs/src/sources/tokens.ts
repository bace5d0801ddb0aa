import type { Word } from "@fstlearn/words";
import type { Material } from "../material.js";
import { listed } from "../source.js";
import type { Vocabulary } from "../vocabulary.js";

/** Each word alone, and then each in the simplest company: some rules hold only at an end, or only inside. */
export function* aloneAndBeside(words: readonly Word[], material: Material): Generator<Word> {
  const [letter] = material.letters.plain;
  yield* words;
  for (const word of words) yield letter + word + letter;
  for (const word of words) yield* [word + word, letter + word, word + letter];
}

function* allOf({ tokens, matches, mentioned }: Vocabulary, material: Material): Generator<Word> {
  yield* aloneAndBeside([...tokens, ...mentioned], material);
  yield* aloneAndBeside(matches, material);
  for (const word of [...tokens, ...matches]) yield* [material.stem() + material.stem() + word, material.recase(word)];
}

/** The known inputs, and then all that the code looks for. */
export const tokens = listed(function* (material) {
  yield* material.known;
  yield* allOf(material.code, material);
});

/** The same for the favoured clues, which so have a share to themselves. */
export const favouredTokens = listed(function* (material) {
  yield* aloneAndBeside(material.favoured.entries, material);
  yield* allOf(material.favoured, material);
});

/** Each fragment of common syntax. */
export const syntax = listed((material) => aloneAndBeside(material.syntax, material));
