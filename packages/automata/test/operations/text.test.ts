// Every claim is about what `apply` does with text, so each is checked against `apply` on all short texts.
import { seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import * as automata from "../../src/index.js";
import { wordsUpTo } from "../machines.js";
import { disguise, machine, seeds, substitution } from "./examples.js";

const { compareTransducers, compilePattern, compose, findOutput, preimage, Transducer } = automata;
const [HIGH, LOW] = "😀".split("");

const outputs = (model, text) => (model.alphabet.tryParse(text) === undefined ? [] : model.apply(text).sort());
const then = (first, second, text) =>
  outputs(first, text)
    .flatMap((output) => outputs(second, output))
    .sort();
const differ = (left, right) => JSON.stringify(left) !== JSON.stringify(right);

/** A witness must be real, and there must be one wherever brute force finds one. */
function expectWitness(witness, texts, isWitness) {
  if (witness === undefined) expect(texts.filter(isWitness)).toEqual([]);
  else expect([witness, isWitness(witness)]).toEqual([witness, true]);
}

function randomOver(random, alphabet, pieces, outputAlphabet = undefined) {
  const weight = () => multisets.term(random.pick(["", ...(outputAlphabet?.letters ?? pieces)]));
  const arcs = [0, 1].flatMap((from) =>
    alphabet.letters.map((_, letter) => ({ from, letter, to: random.below(2), weight: weight() })),
  );
  if (random.below(2)) arcs.push({ ...random.pick(arcs), weight: weight() });
  const entry = (state) => ({ state, weight: weight() });
  return new Transducer({
    alphabet,
    outputAlphabet,
    states: 2,
    initial: [entry(0)],
    arcs,
    final: [entry(0), entry(1)].slice(random.below(2)),
  });
}

const tokenAlphabets = [
  Alphabet.ofCharacters("ab"),
  Alphabet.ofTokens(["a", "b"], " "),
  Alphabet.ofTokens(["a", "b", "ab"], ""),
  Alphabet.ofTokens(["a", "b", "aab", "b "], ""),
  Alphabet.ofTokens(["a", "ab"], " "),
  Alphabet.ofTokens(["a", "a ", "b"], "  "),
];

describe.each([
  {
    name: "halves of a character",
    texts: wordsUpTo("a😀", 4),
    expression: /😀a|^\p{Surrogate}$/u,
    make: (random) => randomOver(random, Alphabet.ofCharacters("a😀"), ["a", "😀", HIGH, LOW, LOW + HIGH]),
  },
  {
    name: "tokens",
    texts: wordsUpTo("ab ", 4),
    expression: /ab|b $/u,
    make: (random) =>
      randomOver(
        random,
        random.pick(tokenAlphabets),
        ["a", "b", " ", "ab"],
        random.pick([undefined, ...tokenAlphabets]),
      ),
  },
])("with $name", ({ texts, expression, make }) => {
  const pairs = seeds(50).map((seed) => {
    const random = seededRandom(seed);
    return [make(random), make(random), seed];
  });
  const expectOutputs = (model, expected) =>
    expect(texts.map((text) => outputs(model, text))).toEqual(texts.map(expected));

  test("sum and compose", () => {
    for (const [a, b] of pairs) {
      expectOutputs(automata.sum(a, b), (text) => [...outputs(a, text), ...outputs(b, text)].sort());
      expectOutputs(compose(a, b, { dropUnreadable: true }), (text) => then(a, b, text));
    }
  });

  test("compare", () => {
    for (const [a, b] of pairs) {
      for (const maxDifferences of [1, 3]) {
        const { differences = [{}] } = compareTransducers(a, b, { maxDifferences });
        for (const { input } of differences)
          expectWitness(input, texts, (text) => differ(outputs(a, text), outputs(b, text)));
      }
    }
  });

  test("findOutput, restrictOutputs and preimage", async () => {
    const pattern = await compilePattern(expression);
    for (const [a] of pairs) {
      const matching = (text) => outputs(a, text).filter((output) => expression.test(output));
      expectWitness(findOutput(a, pattern)?.input, texts, (text) => matching(text).length > 0);
      expectOutputs(automata.restrictOutputs(a, pattern), matching);

      const output = outputs(a, "aa")[0] ?? "ab";
      const lengthOf = (text) => [...a.alphabet.parse(text)].length;
      const listed = [];
      for (const { input } of preimage(a, output)) {
        if (lengthOf(input) > 4) break;
        listed.push(input);
      }
      expect(listed.filter((text) => !outputs(a, text).includes(output))).toEqual([]);
      const spelled = (text) => a.alphabet.format(a.alphabet.parse(text));
      const missed = texts.filter((text) => outputs(a, text).includes(output) && !listed.includes(spelled(text)));
      expect(missed).toEqual([]);
    }
  });

  test("checkIdempotent and checkUndoes", () => {
    let decided = 0;
    function expectCheck(check, first, second, isWitness) {
      try {
        const { input } = check();
        decided++;
        expectWitness(input, texts, isWitness);
      } catch (error) {
        if (!(error instanceof automata.UnreadableOutputError)) throw error;
        expect(outputs(first, error.example.input)).toContain(error.example.output);
        expect(second.alphabet.tryParse(error.example.output)).toBeUndefined();
      }
    }
    for (const [a, b] of pairs) {
      expectCheck(
        () => automata.checkIdempotent(a),
        a,
        a,
        (text) => differ(then(a, a, text), outputs(a, text)),
      );
      expectCheck(
        () => automata.checkUndoes(b, a),
        a,
        b,
        (text) =>
          differ(
            then(a, b, text),
            outputs(a, text).map(() => text),
          ),
      );
    }
    expect(decided).toBeGreaterThan(0);
  });

  test("minimize, removeSigns and determinize", () => {
    for (const [a, , seed] of pairs.slice(0, 12)) {
      const disguised = disguise(a, seed, a.outputAlphabet?.letters ?? [HIGH, LOW]);
      const minimal = automata.minimizeTransducer(automata.sum(disguised, a));
      expectOutputs(automata.removeSigns(minimal).model, (text) =>
        outputs(a, text).flatMap((output) => [output, output]),
      );
      const { outcome, model, input } = automata.determinize(a);
      if (outcome === "deterministic") expectOutputs(model, (text) => outputs(a, text));
      if (outcome === "ambiguous") expect(outputs(a, input).length).toBeGreaterThan(1);
    }
  });
});

test("a character that is written in halves is that character", async () => {
  const halves = machine(
    "😀",
    [
      [0, "😀", HIGH, 1],
      [1, "😀", LOW + HIGH, 1],
    ],
    [
      [0, ""],
      [1, LOW],
    ],
  );
  const whole = substitution({ "😀": "😀" });
  for (const maxDifferences of [1, 2])
    expect(compareTransducers(halves, whole, { maxDifferences })).toEqual({ verdict: "same" });
  expect(findOutput(halves, await compilePattern("😀"))).toEqual({ input: "😀", output: "😀" });
  expect(findOutput(halves, await compilePattern("\\p{Surrogate}"))).toBeUndefined();
  expect([automata.checkIdempotent(halves), automata.checkUndoes(whole, halves)]).toEqual([
    { verdict: "holds" },
    { verdict: "holds" },
  ]);
  // The path from bytes to bytes would encode each half by itself, so it leaves the line to the engine.
  expect(automata.createLookup(halves, 10)(Buffer.from("😀\n???"), 0)).toBeUndefined();
});

test("machines are the same exactly when they treat each text alike", async () => {
  const over = (alphabet, table) => substitution(table, { alphabet });
  const letters = { a: "x", b: "y" };
  const [characters, spaced] = tokenAlphabets.slice(0, 2).map((alphabet) => over(alphabet, letters));
  expect(compareTransducers(characters, spaced).verdict).toBe("different");
  expect(compareTransducers(characters, over(tokenAlphabets[2], { ...letters, ab: "xy" })).verdict).toBe("same");
  const digraph = over(tokenAlphabets[2], { ...letters, ab: "Z" });
  expect(compareTransducers(characters, digraph).differences[0].input).toBe("ab");
  expect(findOutput(digraph, await compilePattern("xy"))).toBeUndefined();
  expect([...preimage(digraph, "xy")]).toEqual([]);
});
