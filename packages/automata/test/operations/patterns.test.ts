import { InputError, LimitError } from "@fstlearn/algebra";
import fc from "fast-check";
import { compilePattern } from "../../src/index.js";
import { wordsUpTo } from "../machines.js";

function matches(pattern, text) {
  const state = pattern.next(0, text);
  return state !== undefined && pattern.accepts(state);
}

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(
      "a",
      "A",
      "😀",
      ".",
      "[^a]",
      "\\s",
      "\\p{L}",
      "",
      "^",
      "$",
      "\\b",
      "\\B",
      "(?!(a|\\n))",
      "(?=a)",
      "(?<!a|😀)",
    ),
    fc.tuple(tie("expression"), fc.constantFrom("", "|"), tie("expression")).map((parts) => parts.join("")),
    fc
      .tuple(tie("expression"), fc.constantFrom("*", "+", "?", "{2}", "{1,3}", "*?"))
      .map(([e, times]) => `(${e})${times}`),
  ),
}));

test("a pattern agrees with RegExp", async () => {
  const texts = wordsUpTo("aA😀\n", 3);
  const property = fc.asyncProperty(
    expression,
    fc.constantFrom("", "i", "m"),
    fc.boolean(),
    fc.boolean(),
    async (source, flags, whole, negate) => {
      const pattern = await compilePattern(new RegExp(source, `u${flags}`), { whole, negate });
      // Anchored by hand, as the engine also tries a match between the halves of a character.
      const native = new RegExp(whole ? `(?:${source})(?!.)` : `.*(?:${source})`, `suy${flags}`);
      const expected = (text) => ((native.lastIndex = 0), native.test(text) !== negate);
      expect(texts.filter((text) => matches(pattern, text))).toEqual(texts.filter(expected));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["(a", "Unterminated group"],
  ["(a*)\\1", "backreference"],
  ["(a|b)\\1", "backreference"],
  [new RegExp("\\p{RGI_Emoji}", "v"), "holds strings"],
  ["(?=ab)", "one character"],
  ["(".repeat(50_000), "nested too deeply"],
])("a bad pattern is refused with its cause (%#)", async (source, cause) => {
  const error = await compilePattern(source).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});

test("huge repeats are refused", async () => {
  await expect(compilePattern("(a{1000}b){1000}")).rejects.toThrow(LimitError);
});

test.each(["\\p{Emoji}", "\\p{L}", "\\P{Assigned}"])("%s is the running engine's class", async (source) => {
  const [pattern, native] = [await compilePattern(source), new RegExp(source, "u")];
  // Each of these blocks grew after Unicode 15.
  const characters = [0x1fa80, 0x10d40, 0xa7c0].flatMap((first) =>
    Array.from({ length: 128 }, (_, i) => String.fromCodePoint(first + i)),
  );
  expect(characters.filter((c) => matches(pattern, c))).toEqual(characters.filter((c) => native.test(c)));
});

test("ignoreCase folds as the engine does", async () => {
  const pattern = await compilePattern("<sk", { ignoreCase: true });
  expect(["<SK", "<\u017f\u212a", "<sc"].map((text) => matches(pattern, text))).toEqual([true, true, false]);
});
