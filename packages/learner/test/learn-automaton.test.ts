import { isElement, primeField, quaternion, quaternions, rational, rationals } from "@fstlearn/algebra";
import { expressions } from "@fstlearn/expressions";
import { learnAutomaton } from "../src/index.js";

test("a function over tokens is given their text", async () => {
  const pushes = (text) => text.split(" ").filter((token) => token === "push").length;
  const { verdict, model } = await learnAutomaton(pushes, { ring: rationals, alphabet: ["push", "pop"] });
  expect([verdict, model.states, model.evaluate(model.alphabet.parse("push pop push"))]).toEqual(["tested", 2, 2]);
});

const seven = { ...primeField(7), contains: undefined, modularImage: undefined };
const cases = [
  [
    rationals,
    rational(1, 2),
    [0.5, 2 ** 53, Infinity, { numerator: 2n, denominator: 4n }, { numerator: 2n, denominator: 1n }, 2n],
  ],
  [primeField(7), 6, [7, -1, 0.5, 2n]],
  [primeField(7n), 6n, [7n, -1n, 2]],
  [quaternions, quaternion(1, 2), [1, { numerators: [2n, 0n, 0n, 0n], denominator: 2n }, quaternion(1).numerators]],
  [expressions, expressions.parse("(x + y)^-1"), [1, "x", [{ word: "x", count: 1 }]]],
  [{ ...seven, name: "a user's ring that parses anything", parse: Number }, 6, [7, 2n]],
  [{ ...seven, name: "a user's ring with no notation", parse: () => JSON.parse("") }, 6, [7, 2n]],
];

test.each(cases.map((row) => [row[0].name, ...row]))("%s refuses what is no element", async (_, ring, good, bad) => {
  expect(isElement(ring, good)).toBe(true);
  for (const value of [...bad, NaN, "1", undefined, null, true, {}, Promise.resolve(ring.one)]) {
    const target = (text) => (text === "up down" ? value : ring.one);
    await expect(learnAutomaton(target, { ring, alphabet: ["up", "down"] })).rejects.toMatchObject({
      name: "AnswerError",
      input: "up down",
    });
  }
});

test("a teacher's answers are checked too", async () => {
  const teacher = { answer: (words) => words.map((word) => word.length / 2) };
  await expect(learnAutomaton(teacher, { ring: rationals, alphabet: "a" })).rejects.toThrow(
    'on the input "a", the function returned the number 0.5, which is not an element of rationals',
  );
});
