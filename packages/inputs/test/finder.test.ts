import { Alphabet } from "@fstlearn/words";
import fc from "fast-check";
import { Finder, mergeClues, shrink, unsharedClues, usableClues } from "../src/index.js";

function draw(options, count) {
  const finder = new Finder(options);
  for (let i = 0; i < 10; i++) finder.lengthen();
  return Array.from({ length: count }, () => finder.next());
}

test("the same seed gives the same inputs, and another gives others", () => {
  expect(draw({ seed: 3 }, 2000)).toEqual(draw({ seed: 3 }, 2000));
  expect(draw({ seed: 3 }, 2000)).not.toEqual(draw({ seed: 4 }, 2000));
});

test("every input is a word of the alphabet, and never holds half a character", () => {
  const clues = mergeClues({
    needles: ["a😀", "xyz", "\ud83d"],
    patterns: [{ source: "[^a]😀+\\w", flags: "" }],
    numbers: [0xd800, 20],
  });
  const alphabet = Alphabet.from("ab😀");
  expect(draw({ alphabet, clues }, 20_000).filter((word) => alphabet.tryParse(word) === undefined)).toEqual([]);
  expect(draw({ clues }, 20_000).filter((word) => !word.isWellFormed())).toEqual([]);
});

test("without an alphabet, the lists hold every Unicode scalar value", () => {
  const finder = new Finder();
  for (let i = 0; i < 10; i++) finder.lengthen();
  const seen = new Uint8Array(0x110000);
  while (finder.hasListedInputs) for (const character of finder.next(true)) seen[character.codePointAt(0)] = 1;
  expect(seen.reduce((sum, one) => sum + one, 0)).toBe(0x110000 - 0x800);
});

test.each([/^(?:cat|dog|bird)s?$/, /^\d{3}-[a-f]{2,4}$/, /^<(\w+)>x<\/\1>$/, /^\p{Lu}\p{Ll}+$/u])(
  "%s gets matches and near misses",
  (pattern) => {
    const { matches } = new Finder({ clues: mergeClues({ patterns: [pattern] }) }).material.code;
    expect(new Set(matches.map((text) => pattern.test(text)))).toContain(true);
    const choices = pattern.source.match(/cat|dog|bird/g) ?? [];
    expect(choices.filter((choice) => !matches.some((text) => text.includes(choice)))).toEqual([]);
  },
);

test("a token is tried inside itself, and before the tail of another", () => {
  const inputs = draw({ clues: mergeClues({ needles: ["&amp;", "&zq;"] }) }, 50_000);
  expect(inputs).toContain("&amp;zq;");
  expect(inputs.some((input) => input.replaceAll("&zq;", "") === "&zq;")).toBe(true);
});

test("lengths around a number are tried, in letters and in bytes", () => {
  const inputs = draw({ clues: mergeClues({ lengths: [600] }) }, 5000);
  for (const input of ["a".repeat(599), "a".repeat(601), "é".repeat(301)]) expect(inputs).toContain(input);
});

test("shrinking leaves only what the fault needs", async () => {
  const { letters } = new Finder().material;
  const text = fc.string({ unit: "grapheme", maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(text, text, text, async (a, b, c) => {
      const fails = async (words) => words.map((word) => /<[^]*>>/.test(word));
      expect(await shrink(`${a}<${b}>>${c}`, fails, letters)).toBe("<>>");
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("strings without a role are used only if every function is sealed", () => {
  const clues = mergeClues({ needles: ["n"], literals: ["password"] });
  const [sealed, open] = [true, false].map((isSealed) => ({ clues, isSealed }));
  expect(usableClues([sealed, sealed])[0].literals).toEqual(["password"]);
  for (const other of [open, undefined])
    expect(usableClues([sealed, other])[0]).toMatchObject({ needles: ["n"], literals: [] });
  expect(unsharedClues(clues, mergeClues({ needles: ["n", "m"] })).needles).toEqual(["m"]);
});
