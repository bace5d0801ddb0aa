import { LimitError, rational, rationals, seededRandom } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import { Alphabet, UnknownSymbolError } from "@fstlearn/words";
import { Automaton, CountError, createLookup, tabulate, Transducer } from "../src/index.js";
import { Engine } from "../src/running/engine.js";
import { outputsByPaths, randomTransducer, wordsUpTo } from "./machines.js";
import { cancelling, machine, withSigns } from "./running-machines.js";

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const byDefinition = (transducer, word) => Automaton.prototype.evaluate.call(transducer, word);
const first = (count, items) => Array.from({ length: count }, () => items.next().value);
const doubling = machine("a", [0], [[0, "a", '"x" + "y"', 0]], [0]);

describe("against brute force", () => {
  test("apply, outputs and count agree with walking every path", () => {
    for (const seed of seeds(120)) {
      const transducer = randomTransducer(seed, { states: 1 + (seed % 40), letters: "a😀", outputs: "xé😀" });
      for (const word of wordsUpTo("a😀", 4)) {
        const expected = outputsByPaths(transducer, word);
        expect({
          listed: transducer.apply(word),
          lazy: [...transducer.outputs(word)],
          count: transducer.count(word),
        }).toEqual({
          listed: expected.toSorted((a, b) => a.length - b.length),
          lazy: expected,
          count: BigInt(expected.length),
        });
      }
    }
  });

  test("signed and fractional weights give λμ(w)γ, eagerly and lazily", () => {
    for (const seed of seeds(120)) {
      const transducer = withSigns(randomTransducer(seed, { states: 1 + (seed % 5), arcsPerLetter: 1.6 }), seed);
      const engine = new Engine(tabulate(transducer), transducer.alphabet);
      for (const word of wordsUpTo("ab", 4)) {
        const expected = byDefinition(transducer, word);
        engine.load(word);
        const lazy = [...engine.lazyTerms()];
        expect(lazy.map((term) => term.word)).toEqual(expected.map((term) => term.word).sort());
        expect(multisets.format(multisets.collect(lazy))).toBe(multisets.format(expected));
        expect(multisets.format(transducer.evaluate(word))).toBe(multisets.format(expected));
      }
    }
  });

  test("the limit is exact for an unsigned machine", () => {
    for (const seed of seeds(60)) {
      const transducer = randomTransducer(seed);
      const { length } = byDefinition(transducer, "abbab");
      expect(transducer.evaluate("abbab", length)).toHaveLength(length);
      if (length > 0) expect(() => transducer.evaluate("abbab", length - 1)).toThrow(LimitError);
    }
  });

  test("forgetting the sets of live states changes nothing", () => {
    // State i is live when the letter i places on is a, so nearly every place has a new set. Unused letters make each dear.
    const unused = String.fromCharCode(...seeds(2000).map((i) => 0x4e00 + i));
    const chain = seeds(30).flatMap((i) => [...(i === 0 ? "a" : "ab")].map((letter) => [i + 1, letter, '""', i]));
    const loops = [..."ab"].flatMap((letter) => [0, 31].map((state) => [state, letter, '""', state]));
    const transducer = machine(`ab${unused}`, [31], [...chain, ...loops, [31, "b", '"!"', 30]], [0]);
    const random = seededRandom(1);
    const [engine, lookup] = [new Engine(tabulate(transducer), transducer.alphabet), createLookup(transducer, 100)];
    for (let i = 0; i < 150; i++) {
      const word = Array.from({ length: 100 }, () => random.pick(["a", "b"])).join("");
      const { length } = word.match(/b(?=.{29}a)/g);
      engine.load(word);
      expect([engine.run(100), engine.total()]).toEqual([true, length]);
      const { printed } = lookup(Buffer.from(`${word}\n???`), 0);
      expect(Buffer.from(printed).toString()).toBe(`${`${word}\t!\n`.repeat(length)}\n`);
    }
    expect(engine.live.generation).toBeGreaterThan(1);
  });
});

describe("very many outputs", () => {
  const input = "a".repeat(60);

  test("2^60 are counted and listed lazily, but never cut", () => {
    expect(doubling.count(input)).toBe(2n ** 60n);
    expect(doubling.count("a".repeat(300_000)) === 2n ** 300_000n).toBe(true);
    expect(first(3, doubling.outputs(input))).toEqual(["xx", "xy", "yx"].map((end) => "x".repeat(58) + end));
    expect(() => doubling.apply(input, 1000)).toThrow(/has more than 1000 outputs/);
  });

  test("2^60 repeats of one output are one term", () => {
    const repeating = machine("a", [0], [[0, "a", '{2}"x"', 0]], [0]);
    expect(repeating.tally(input)).toEqual([{ output: "x".repeat(60), count: rational(2n ** 60n) }]);
    expect(() => repeating.apply(input)).toThrow(LimitError);
    expect(() => repeating.count("a".repeat(300_000))).toThrow(/more than 262144 bits/);
  });

  test("paths that die cost nothing", () => {
    const transducer = machine(
      "ab",
      [0, 1],
      [
        [0, "a", '"x" + "y"', 0],
        [1, "a", '""', 1],
        [1, "b", '"b"', 1],
      ],
      [0, 1],
    );
    expect(transducer.apply(`${input}b`, 1)).toEqual(["b"]);
  });

  test("2^60 terms that cancel at the last letter leave the one that does not", () => {
    expect(cancelling.apply(`${input}b`)).toEqual(["z".repeat(60)]);
    expect(cancelling.count(`${input}b`)).toBe(1n);
    expect(() => cancelling.apply(input, 5000)).toThrow(LimitError);
    expect(() => cancelling.evaluate(`${input}b`, 1000)).toThrow(LimitError);
    expect(cancelling.tryEvaluate(`${input}b`, 1000)).toBeUndefined();
    expect(cancelling.tryEvaluate(`${input}b`, 1000, true)).toEqual(multisets.term("z".repeat(60)));
    expect(cancelling.tryEvaluate(input, 1000, true)).toBeUndefined();
  });

  test("a listing is not disturbed by other inputs", () => {
    const listing = cancelling.outputs("aaaaaa");
    expect(listing.next().value).toBe("xxxxxx");
    cancelling.apply("aaab");
    expect([...listing]).toEqual(wordsUpTo("xy", 6).slice(-63));
  });
});

test.each([-1, rational(1, 2)])("a count that is not natural is never hidden", (count) => {
  const text = rationals.format(count);
  const transducer = machine(
    "a",
    [0],
    [[0, "a", `{${text}}"x" + {${rationals.format(rationals.add(2, rationals.negate(count)))}}"y"`, 0]],
    [0],
  );
  expect(transducer.tally("a")[0]).toEqual({ output: "x", count });
  expect(() => transducer.apply("a")).toThrow(`the output "x" has the count ${text}`);
  expect(() => [...transducer.outputs("a")]).toThrow(CountError);
  expect(() => transducer.count("a")).toThrow(CountError);
});

test("two paths that stay apart for a million letters", () => {
  const transducer = machine(
    "a",
    [0, 1],
    [
      [0, "a", '"x"', 0],
      [1, "a", '"y"', 1],
    ],
    [0, 1],
  );
  const outputs = transducer.apply("a".repeat(1e6));
  expect(outputs.join() === ["x".repeat(1e6), "y".repeat(1e6)].join()).toBe(true);
});

test("tokens are read and written as text", () => {
  const outputAlphabet = Alphabet.ofTokens(["ok", "no"], ",");
  const weight = multisets.of(outputAlphabet.letters);
  const transducer = new Transducer({
    ...doubling.parts(),
    alphabet: Alphabet.ofTokens(["ping"]),
    outputAlphabet,
    arcs: [{ from: 0, letter: 0, to: 0, weight }],
  });
  expect(transducer.apply("ping ping")).toEqual(["ok,ok", "ok,no", "no,ok", "no,no"]);
  expect([...transducer.outputs("ping")]).toEqual(["ok", "no"]);
  expect(() => transducer.apply("ping pong")).toThrow(/"pong"/);
});

test("an unknown symbol is named, even after the last path has died", () => {
  const empty = machine("a", [], [], []);
  expect(empty.apply("aa")).toEqual([]);
  expect(() => empty.apply("a😀")).toThrow(new UnknownSymbolError("😀", "a😀"));
  expect(() => empty.apply(7)).toThrow(/is a string/);
});
