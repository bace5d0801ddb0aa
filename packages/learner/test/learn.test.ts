import { InputError, rational } from "@fstlearn/algebra";
import { compareTransducers, isSigned, Transducer } from "@fstlearn/automata";
import { AnswerError } from "@fstlearn/contracts";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import fc from "fast-check";
import { outputsByPaths, randomTransducer, wordsUpTo } from "../../automata/test/machines.js";
import { AnswerCache, learn, teacherOf, Tester, TransducerLearner } from "../src/index.js";

const sorted = (answer) => [answer ?? []].flat().sort();

function expectAgreement(model, fn, inputs) {
  expect(
    inputs.filter((input) => JSON.stringify(model.apply(input).sort()) !== JSON.stringify(sorted(fn(input)))),
  ).toEqual([]);
}

/** Drives the loop by hand. */
async function stepByStep(teacher, alphabet, options = {}) {
  const cache = new AnswerCache(teacher);
  const learner = new TransducerLearner(cache, { alphabet, ...options });
  const tester = new Tester(cache, { tests: 200 });
  for (;;) {
    const hypothesis = await learner.hypothesis();
    const assessment = await (options.oracle ?? tester.assess)(hypothesis, learner);
    if (assessment.verdict !== "refuted") return hypothesis;
    await learner.refine(assessment.counterexamples);
  }
}

const swapPairs = (s) => s.replace(/(.)(.)/g, "$2$1");
const sortShort = (s) => (s.length > 6 ? null : [...s].sort().join(""));

test.each([
  ["unbounded lookahead", (s) => s.replace(/a+b/g, "X"), "abc", 3],
  ["several outputs", (s) => Array.from({ length: s.length + 1 }, (_, i) => "0".repeat(i)), "a", 2],
  ["no output for the empty input", (s) => (s ? s.toUpperCase() : null), "ab", 2],
  ["no outputs at all", () => [], "ab", 0],
  ["one exception", (s) => (s === "ba" ? null : s.replaceAll("ab", "X")), "ab", 5],
  ["astral symbols", (s) => s.replaceAll("😀😁", "🐀"), "😀😁", 2],
  ["swapped pairs, which small matrices cannot tell apart", swapPairs, "abcdefghij", 11],
  ["sorting", sortShort, "ab", 16],
  [
    "rows that share a factor",
    (s) => (s ? (s[0] === "a" ? ["", "x"] : ["", "y", "y"]).map((p) => p + s.slice(1)) : null),
    "ab",
    2,
  ],
])("%s", async (_, fn, alphabet, rank) => {
  const result = await learn(fn, { alphabet, minimal: true, tests: 2000 });
  expect(result).toMatchObject({ verdict: "tested", rank, model: { states: rank } });
  expectAgreement(result.model, fn, wordsUpTo(alphabet, alphabet.length > 4 ? 3 : 7));
});

test("random nondeterministic transducers agree with path enumeration", async () => {
  const property = fc.asyncProperty(
    fc.nat(1e6),
    fc.integer({ min: 1, max: 8 }),
    fc.boolean(),
    async (seed, states, asBox) => {
      const target = randomTransducer(seed, { states, arcsPerLetter: 1.1 });
      const fn = (input) => outputsByPaths(target, input);
      const options = { alphabet: "ab", seed, minimal: true, tests: 600 };
      const { verdict, model, rank } = await learn(asBox ? (input) => target.apply(input) : target, options);
      expect([verdict, model.states]).toEqual([asBox ? "tested" : "proved", rank]);
      expect(rank).toBeLessThanOrEqual(states);
      expectAgreement(model, fn, wordsUpTo("ab", 6));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([2, 3, 5])("the prime %i changes no result", async (prime) => {
  const alphabet = Alphabet.from("abc");
  const model = await stepByStep(teacherOf(swapPairs, alphabet), alphabet, { prime });
  expect(model.states).toBe(4);
  expectAgreement(model, swapPairs, wordsUpTo("abc", 6));
});

test.each([true, false])("multiplicities beyond 2^53 stay exact (shortcuts: %s)", async (shortcuts) => {
  const alphabet = Alphabet.from("ab");
  const huge = (word, base) => multisets.term(word, rational(base ** 41n));
  const target = new Transducer({
    ...{ alphabet, states: 2, initial: [{ state: 0, weight: multisets.add(huge("p", 7n), multisets.one) }] },
    arcs: [
      { from: 0, letter: 0, to: 1, weight: multisets.add(huge("x", 3n), huge("", 5n)) },
      { from: 0, letter: 1, to: 1, weight: huge("", 2n) },
      { from: 1, letter: 0, to: 0, weight: multisets.one },
      { from: 1, letter: 1, to: 1, weight: huge("y", 11n) },
    ],
    final: [{ state: 1, weight: multisets.one }],
  });
  const oracle = (hypothesis) => {
    const { differences } = compareTransducers(hypothesis, target);
    return differences ? { verdict: "refuted", counterexamples: [differences[0].word] } : { verdict: "proved" };
  };
  const model = await stepByStep({ answer: (words) => words.map((word) => target.evaluate(word)) }, alphabet, {
    oracle,
    shortcuts,
  });
  expect(model.states).toBe(2);
  for (const word of wordsUpTo("ab", 5)) expect(model.evaluate(word)).toEqual(target.evaluate(word));
});

test("outputs that merge when they coincide do not make the coefficients explode", async () => {
  const optionally = (pattern, replacement) => (texts) => [
    ...new Set(texts.flatMap((s) => [s, s.replace(pattern, replacement)])),
  ];
  const fn = (s) => optionally(/(?=.*aa)a/g, "")(optionally(/(?<=a)a/g, "b")([s.replace(/(?<=b)bb+/g, "")]));
  const { verdict, model } = await learn(fn, { alphabet: "ab", seed: 640, tests: 1000, hints: "" });
  expect(verdict).toBe("tested");
  expectAgreement(model, fn, wordsUpTo("ab", 8));
});

test("by default, counts are natural numbers", async () => {
  const { model } = await learn((s) => ({ a: ["x", "x"], b: ["x", "x", "x"] })[s], { alphabet: "ab", tests: 100 });
  expect([isSigned(model), model.apply("b")]).toEqual([false, ["x", "x", "x"]]);
});

test("a function may be async or take batches, over tokens, and no input is asked twice but to confirm it", async () => {
  const fn = (s) => s.replaceAll("SYN ACK", "OPEN");
  const asked = [];
  const box = { ask: async (inputs) => (asked.push(...inputs), inputs.map(fn)) };
  const options = { alphabet: ["SYN", "ACK"], tests: 500 };
  const [fromBox, fromAsync] = [await learn(box, options), await learn(async (s) => fn(s), options)];
  expect([new Set(asked).size, asked.length]).toEqual(Array(2).fill(fromBox.membershipQueries + fromBox.testQueries));
  expect(compareTransducers(fromBox.model, fromAsync.model)).toEqual({ verdict: "same" });
  expect(fromBox.model.apply("ACK SYN SYN ACK")).toEqual(["ACK SYN OPEN"]);
});

test("a caller's own oracle replaces the tests", async () => {
  const fn = (s) => (s === "abba" ? "!" : s);
  const oracle = (model) => {
    const wrong = wordsUpTo("ab", 9).find(
      (input) => model.apply(input).join() !== fn(input) || model.apply(input).length !== 1,
    );
    return wrong === undefined ? { verdict: "tested" } : { verdict: "refuted", counterexamples: [wrong] };
  };
  const { model, testQueries } = await learn(fn, { alphabet: "ab", oracle });
  expect([model.apply("abba"), testQueries]).toEqual([["!"], 0]);
  const liar = () => ({ verdict: "refuted", counterexamples: ["a"] });
  await expect(learn((s) => s, { alphabet: "a", oracle: liar })).rejects.toThrow("right on every counterexample");
});

test("a machine can be learned on part of its alphabet", async () => {
  const { model } = await learn(swapPairs, { alphabet: "abc", tests: 500 });
  expect(await learn(model, { alphabet: "ca" })).toMatchObject({ verdict: "proved", rank: 3 });
  await expect(learn(model, { alphabet: "z" })).rejects.toThrow('"z" is not in the model\'s alphabet');
});

describe("bad input", () => {
  let calls = 0;
  test.each([
    [(s) => s.length, 'on the input "", the function returned a number'],
    [(s) => [s, null], "returned an array that holds null"],
    [(s) => new Set([s]), "returned a Set"],
    [(s) => (s === "ab" ? JSON.parse("{") : s), 'on the input "ab", the function threw "SyntaxError'],
    [() => String(calls++), "is inconsistent"],
  ])("a faulty function is named with its input: %#", async (fn, message) => {
    const run = learn(fn, { alphabet: "ab" });
    await expect(run).rejects.toThrow(AnswerError);
    await expect(run).rejects.toThrow(message);
  });

  test.each([
    { alphabet: "" },
    { seed: 0.5 },
    { alphabets: "a" },
    "ab",
    { tests: 0 },
    { maxStates: -1 },
    { maxSeconds: NaN },
    { algorithm: "x" },
    { examples: ["é"], alphabet: "ab" },
    { examples: "a" },
  ])("the options %j are refused", (options) => expect(learn((s) => s, options)).rejects.toThrow(InputError));
});
