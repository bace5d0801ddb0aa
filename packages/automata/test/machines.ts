import { seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { Transducer } from "../src/index.js";

/** A nondeterministic transducer with several initial states, parallel arcs, and empty and optional outputs. */
export function randomTransducer(
  seed,
  { states = 4, letters = "ab", outputs = "xy", arcsPerLetter = 1.3, optionalOneIn = 5 } = {},
) {
  const random = seededRandom(seed);
  const word = () => Array.from({ length: random.below(3) }, () => random.pick([...outputs])).join("");
  const weight = () => multisets.of(random.below(optionalOneIn) === 0 ? [word(), word()] : [word()]);
  const state = () => random.below(states);
  const alphabet = Alphabet.ofCharacters(letters);
  const all = Array.from({ length: states }, (_, i) => i);
  const arcCount = () => Math.floor(arcsPerLetter + random.below(100) / 100);
  return new Transducer({
    alphabet,
    states,
    initial: Array.from({ length: 1 + random.below(2) }, () => ({ state: state(), weight: weight() })),
    arcs: all.flatMap((from) =>
      alphabet.letters.flatMap((_, letter) =>
        Array.from({ length: arcCount() }, () => ({ from, letter, to: state(), weight: weight() })),
      ),
    ),
    final: all.filter(() => random.below(3) > 0).map((state) => ({ state, weight: weight() })),
  });
}

/** The sorted outputs of a machine with natural counts, by walking every path. */
export function outputsByPaths(machine, input) {
  const spelled = (weight) => weight.flatMap(({ word, count }) => Array(count).fill(word));
  const follow = (row, written) => row.flatMap(({ state, weight }) => spelled(weight).map((w) => [state, written + w]));
  let paths = follow(machine.initial, "");
  for (const letter of machine.alphabet.indices(input)) {
    paths = paths.flatMap(([state, written]) => follow(machine.row(state, letter), written));
  }
  return paths.flatMap(([state, written]) => spelled(machine.final[state]).map((w) => written + w)).sort();
}

/** Every word up to a length, shortest first. */
export function wordsUpTo(letters, length) {
  const words = [""];
  for (const word of words) if ([...word].length < length) words.push(...[...letters].map((letter) => word + letter));
  return words;
}
