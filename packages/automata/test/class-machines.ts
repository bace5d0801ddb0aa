import { seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet, CharSet, COPY, RuleList } from "@fstlearn/words";
import { Transducer } from "../src/index.js";

export const UNIVERSE = "abcde1😀";

/** A random machine with classes and rules, and the same machine with a letter for each character, built independently. */
export function randomClassMachine(seed, { states = 2, arcsPerLetter = 1.1, optionalOneIn = 6, signs = false } = {}) {
  const random = seededRandom(seed);
  const universe = [...UNIVERSE];
  const groups = [[], [], []];
  for (const character of universe) groups[random.below(5) % 3].push(character);
  const letters = groups.filter((group) => group.length > 0);
  const text = () => Array.from({ length: random.below(3) }, () => random.pick(universe)).join("");
  const table = new Map(universe.map((character) => [character.codePointAt(0), text()]));
  const pieces = [
    [COPY, (c) => c],
    [COPY, (c) => c],
    [COPY, (c) => c],
    [{ kind: "shift", by: 1 }, (c) => String.fromCodePoint(c.codePointAt(0) + 1)],
    [{ kind: "table", outputs: table }, (c) => table.get(c.codePointAt(0))],
    [{ kind: "bits", dropped: 0, outputs: ["a", "b"] }, (c) => "ab"[c.codePointAt(0) % 2]],
    [{ kind: "digits", of: "code", unit: 0, radix: 16, width: 2, upper: false }, (c) => c.codePointAt(0).toString(16)],
    ...["a", "b", "1"].map((constant) => [constant, () => constant]),
  ];
  const count = () => (signs && random.below(4) === 0 ? -1 : 1);
  const lists = letters.map((group) => (group.length > 1 ? new RuleList() : undefined));
  const [arcs, spelledArcs] = [[], []];
  for (let from = 0; from < states; from++) {
    letters.forEach((group, letter) => {
      for (let left = Math.floor(arcsPerLetter + random.below(100) / 100); left > 0; left--) {
        const to = random.below(states);
        for (let terms = random.below(optionalOneIn) === 0 ? 2 : 1; terms > 0; terms--) {
          const [chosen, times] = [Array.from({ length: random.below(3) }, () => random.pick(pieces)), count()];
          const spell = (c) => chosen.map(([, make]) => make(c)).join("");
          const word = lists[letter]?.wordOf(chosen.map(([piece]) => piece)) ?? spell(group[0]);
          arcs.push({ from, letter, to, weight: multisets.term(word, times) });
          for (const c of group)
            spelledArcs.push({ from, letter: universe.indexOf(c), to, weight: multisets.term(spell(c), times) });
        }
      }
    });
  }
  const ends = {
    states,
    initial: [{ state: 0, weight: multisets.one }],
    final: Array.from({ length: states }, (_, state) => ({ state, weight: multisets.term(text()) })).filter(
      ({ state }) => state === 0 || random.below(3) > 0,
    ),
  };
  const alphabet = Alphabet.ofClasses(letters.map((group) => CharSet.of(group.join(""))));
  return {
    machine: new Transducer({ ...ends, alphabet, arcs, rules: lists.map((list) => list?.rules) }),
    spelled: new Transducer({ ...ends, alphabet: Alphabet.ofCharacters(UNIVERSE), arcs: spelledArcs }),
  };
}
