import fc from "fast-check";
import { Alphabet, applyRule, CharSet, loadRule, showClass, storeRule } from "../src/index.js";

const code = fc.oneof(
  fc.integer({ min: 0, max: 40 }),
  fc.integer({ min: 0xd7fa, max: 0xd7ff }),
  fc.integer({ min: 0x10fff0, max: 0x10ffff }),
);
const codes = fc.array(code, { maxLength: 40 });
const sorted = (items) => [...new Set(items)].sort((a, b) => a - b);
const check = (property) => fc.assert(property, { seed: 1 });

test("sets of characters behave as sets do, and come back from their text", () => {
  check(
    fc.property(codes, codes, (left, right) => {
      const [a, b] = [CharSet.of(left), CharSet.of(right)];
      expect([...a.union(b)]).toEqual(sorted([...left, ...right]));
      expect([...a.intersect(b)]).toEqual(sorted(left.filter((one) => right.includes(one))));
      expect([...a.minus(b)]).toEqual(sorted(left.filter((one) => !right.includes(one))));
      expect([...CharSet.parse(a.format())]).toEqual(sorted(left));
      expect([...a.batches(3)].flat()).toEqual(sorted(left));
      expect([...CharSet.all.intersect(a.union(b)).matching({ source: showClass(a), flags: "" })]).toEqual(
        sorted(left),
      );
    }),
  );
});

test("a range leaves out the surrogates, and a damaged one is refused", () => {
  expect(CharSet.parse("0-10FFFF").size).toBe(1_112_064);
  for (const text of ["5-4", "110000", "41-5A/0", "x"]) expect(() => CharSet.parse(text)).toThrow("is not a range");
});

test("digits are those of the platform's own encodings", () => {
  const scalar = fc.integer({ min: 0, max: 0x10ffff }).filter((one) => one >> 11 !== 0x1b);
  check(
    fc.property(fc.oneof(scalar, fc.integer({ min: 0, max: 0x900 })), (one) => {
      const text = String.fromCodePoint(one);
      const digits = (of, count, width) =>
        Array.from({ length: count }, (_, unit) =>
          applyRule({ kind: "digits", of, unit, radix: 16, width, upper: false }, one),
        ).join("");
      expect(digits("utf8", Buffer.byteLength(text), 2)).toBe(Buffer.from(text).toString("hex"));
      expect(digits("utf16", text.length, 4)).toBe(Buffer.from(text, "utf16le").swap16().toString("hex"));
    }),
  );
});

test("a table comes back from JSON, whatever its outputs hold", () => {
  const outputs = new Map([
    [97, "|"],
    [98, ""],
    [99, "¦😀"],
  ]);
  const members = CharSet.of("abc");
  const rule = loadRule(JSON.parse(JSON.stringify(storeRule({ kind: "table", outputs }, members))), members);
  expect(Array.from(members, (one) => applyRule(rule, one))).toEqual([...outputs.values()]);
});

test("classes may not overlap, or hold a part of a token", () => {
  expect(() => Alphabet.ofClasses([CharSet.of("ab"), CharSet.of("bc")])).toThrow("two letters both hold");
  expect(() => Alphabet.ofClasses([CharSet.of("ab"), "ax"])).toThrow("part of a token");
  expect(Alphabet.unicode().tryParse("a\ud800")).toBeUndefined();
});
