import { primeField, quaternion, quaternions, rational, rationals, seededRandom } from "@fstlearn/algebra";
import { Alphabet } from "@fstlearn/words";
import { Automaton } from "../src/index.js";

const small = (random) => random.below(7) - 3;
const residues = (field) => ({
  ring: field,
  draw: (random) => field.parse(String(BigInt(random.below(2 ** 31)) ** 5n + BigInt(random.below(9)))),
});

/** Each shipped division ring, with a way to draw an element. */
export const divisionRings = [
  { ring: rationals, draw: (random) => rational(small(random), 1 + random.below(3)) },
  residues(primeField(2)),
  residues(primeField(67108859)),
  residues(primeField(2n ** 127n - 1n)),
  { ring: quaternions, draw: (random) => quaternion(small(random), small(random), small(random), small(random)) },
];

/** A machine in which about `percent` of all entries are drawn, and the rest are zero. */
export function randomAutomaton({ ring, draw }, seed, { states = 4, letters = "ab", percent = 50 } = {}) {
  const random = seededRandom(seed);
  const all = Array.from({ length: states }, (_, state) => state);
  const row = () => all.filter(() => random.below(100) < percent).map((state) => ({ state, weight: draw(random) }));
  const arcs = all.flatMap((from) =>
    [...letters].flatMap((_, letter) => row().map(({ state, weight }) => ({ from, letter, to: state, weight }))),
  );
  return new Automaton(ring, { alphabet: Alphabet.ofCharacters(letters), states, initial: row(), arcs, final: row() });
}

/** An equal machine with twice the states: each is split in two, and the arcs into it are shared out at random. */
export function withSplitStates({ ring, draw }, machine, seed) {
  const random = seededRandom(seed);
  const { alphabet, states, initial, arcs, final } = machine.parts();
  function shareOut(part, key) {
    const share = draw(random);
    return [
      { ...part, weight: share },
      { ...part, [key]: part[key] + states, weight: ring.add(part.weight, ring.negate(share)) },
    ];
  }
  return new Automaton(ring, {
    alphabet,
    states: 2 * states,
    initial: initial.flatMap((entry) => shareOut(entry, "state")),
    arcs: arcs.flatMap((arc) => [...shareOut(arc, "to"), ...shareOut({ ...arc, from: arc.from + states }, "to")]),
    final: final.flatMap((entry) => [entry, { ...entry, state: entry.state + states }]),
  });
}
