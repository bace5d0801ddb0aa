import { multisets } from "@fstlearn/multiset";
import { Alphabet } from "@fstlearn/words";
import { compareTransducers, createLookup, determinize, preimage, sum, Transducer } from "../src/index.js";
import { outputsByPaths, randomTransducer, wordsUpTo } from "./machines.js";

const range = (length) => Array.from({ length }, (_, i) => i);
const han = (count) => String.fromCharCode(...range(count).map((i) => 0x4e00 + i));
const ends = (state) => [{ state, weight: multisets.one }];

test("many states beside many symbols cost only their arcs", () => {
  const arc = (from, letter, to) => ({ from, letter, to, weight: multisets.term("x") });
  const long = new Transducer({
    alphabet: Alphabet.from("a"),
    states: 100_000,
    initial: ends(0),
    final: ends(99_999),
    arcs: [arc(0, 0, 99_999)],
  });
  const wide = new Transducer({
    alphabet: Alphabet.from(han(5000)),
    states: 1,
    initial: ends(0),
    final: ends(0),
    arcs: [arc(0, 4999, 0)],
  });
  expect(compareTransducers(long, wide).differences[0].input).toBe("");
  const both = sum(long, wide);
  expect(compareTransducers(both, sum(wide, long))).toEqual({ verdict: "same" });
  expect([both.apply("a"), both.apply(han(1))]).toEqual([["x"], []]);
  expect([...preimage(both, "x")].map(({ input }) => input)).toEqual(["a", han(5000).at(-1)]);
  expect(determinize(both).model.states).toBe(3);
});

test("states that read few of many letters run as the others do", () => {
  const alphabet = Alphabet.from(han(200));
  const used = [3, 90, 199];
  const letters = used.map((letter) => alphabet.letters[letter]).join("");
  let answered = 0;
  for (const seed of range(40)) {
    const dense = randomTransducer(seed, { letters, arcsPerLetter: 0.9 });
    const parts = dense.parts();
    const sparse = new Transducer({
      ...parts,
      alphabet,
      arcs: parts.arcs.map((arc) => ({ ...arc, letter: used[arc.letter] })).reverse(),
    });
    const lookup = createLookup(sparse, 100);
    for (const word of wordsUpTo(letters, 3)) {
      const expected = outputsByPaths(dense, word);
      expect([sparse.apply(word).sort(), [...sparse.outputs(word)]]).toEqual([expected, expected]);
      const result = lookup(Buffer.from(`${word}\n???`), 0);
      if (!result) continue; // an arc that counts twice
      answered++;
      expect(Buffer.from(result.printed).toString()).toBe(
        `${(expected.length ? sparse.apply(word) : ["+?"]).map((output) => `${word}\t${output}\n`).join("")}\n`,
      );
      expect(sparse.apply(word + han(1))).toEqual([]);
    }
  }
  expect(answered).toBeGreaterThan(1000);
});
