import { checkLaws, primeField, rationals } from "@fstlearn/algebra";
import { Automaton, compareAutomata, mapWeights, minimizeAutomaton } from "@fstlearn/automata";
import { randomAutomaton, withSplitStates } from "../../automata/test/weighted.js";
import { learnAutomaton } from "../src/index.js";

/** The same field with each element in a box. It counts its inverses, which only Gauss's method takes. */
function boxed(base) {
  const ring = {
    name: `boxed ${base.name}`,
    inverses: 0,
    zero: [base.zero],
    one: [base.one],
    add: ([a], [b]) => [base.add(a, b)],
    multiply: ([a], [b]) => [base.multiply(a, b)],
    negate: ([a]) => [base.negate(a)],
    inverse: ([a]) => (ring.inverses++, [base.inverse(a)]),
    equals: ([a], [b]) => base.equals(a, b),
    format: ([a]) => base.format(a),
    parse: (text) => [base.parse(text)],
    modularImage: { prime: base.modulus, toRational: ([a]) => a, fromRational: (a) => [a] },
  };
  return ring;
}

const draw = (base) => (random) => base.parse(String(random.below(9) - 4));
const over = (ring, machine) =>
  new Automaton(
    ring,
    mapWeights(machine, (weight) => [weight]),
  );

describe.each([rationals, primeField(7)])("a user's own $name", (base) => {
  const instance = { ring: base, draw: draw(base) };

  test("compares and minimises on the modular kernels, with the results of its own arithmetic", () => {
    const fast = boxed(base);
    const slow = { ...boxed(base), modularImage: undefined };
    for (let seed = 1; seed <= 10; seed++) {
      const machine = withSplitStates(instance, randomAutomaton(instance, seed), seed);
      const minimal = minimizeAutomaton(fast, over(fast, machine));
      expect(minimal.states).toBe(minimizeAutomaton(slow, over(slow, machine)).states);
      for (const ring of [fast, slow]) expect(compareAutomata(ring, minimal, over(ring, machine)).verdict).toBe("same");
      const other = over(fast, randomAutomaton(instance, seed + 100));
      expect(compareAutomata(fast, minimal, other)).toEqual(compareAutomata(slow, minimal, other));
    }
    expect(fast.inverses).toBe(0);
  });

  test("has its image checked by the laws", () => {
    const ring = boxed(base);
    expect(checkLaws(ring, [[2], [3]])).toEqual([]);
    const modularImage = { ...ring.modularImage, fromRational: (a) => [a === 5 ? 4 : a] };
    expect(checkLaws({ ...ring, modularImage }, [[2], [3]])).toMatchObject([{ law: expect.stringContaining("image") }]);
  });
});

test("a user's prime field is learned on the modular kernels", async () => {
  const ring = boxed(primeField(7));
  const { model } = await learnAutomaton((word) => [word.length % 7], { ring, alphabet: "ab" });
  expect([model.states, model.evaluate("ab".repeat(50)), ring.inverses]).toEqual([2, [2], 0]);
});

test("an image that was only inherited from another ring is not used", async () => {
  const ring = { ...primeField(11), modularImage: primeField(7).modularImage };
  const { model } = await learnAutomaton((word) => word.length % 11, { ring, alphabet: "a" });
  expect([model.states, model.evaluate("a".repeat(100))]).toEqual([2, 1]);
});
