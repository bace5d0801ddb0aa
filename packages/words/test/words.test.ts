import { InputError } from "@fstlearn/algebra";
import fc from "fast-check";
import {
  Alphabet,
  commonPrefix,
  compareWords,
  freeGroup,
  quote,
  reverseWord,
  UnknownSymbolError,
} from "../src/index.js";

const check = (property) => fc.assert(property, { seed: 1, numRuns: 300 });
const letter = fc.constantFrom("a", "b", "😀", "😁", "🐀");
const word = fc.string({ unit: letter, maxLength: 5 });

describe("words", () => {
  test("the common prefix is that of the code points", () => {
    check(
      fc.property(word, word, (u, v) => {
        const [left, right] = [[...u], [...v]];
        const length = left.findIndex((letter, i) => letter !== right[i]);
        expect(commonPrefix(u, v)).toBe((length < 0 ? left : left.slice(0, length)).join(""));
      }),
    );
  });

  test("concatenation on either side keeps the order", () => {
    check(
      fc.property(word, word, word, (u, v, w) => {
        const sign = Math.sign(compareWords(u, v));
        expect([Math.sign(compareWords(w + u, w + v)), Math.sign(compareWords(u + w, v + w))]).toEqual([sign, sign]);
      }),
    );
  });

  test("reversal keeps astral letters whole", () => expect(reverseWord("a😀b")).toBe("b😀a"));

  test("quoted text is JSON, and holds nothing that a terminal obeys", () => {
    const text = 'a"\u001b[2J\u009b\u202e\u007f\u{e0001}';
    expect(JSON.parse(quote(text))).toBe(text);
    expect(quote(text)).toMatch(/^[ -~]*$/);
    expect(quote("abcdef", 3)).toBe('"abc"… (6 characters)');
  });
});

describe("the free group", () => {
  const { multiply, inverse, letters } = freeGroup;
  const factors = fc.array(fc.tuple(letter, fc.constantFrom(1, -1)), { maxLength: 7 });
  const build = (list) => list.reduce((product, [a, exponent]) => multiply(product, exponent > 0 ? a : inverse(a)), "");
  const element = factors.map(build);

  test("a product is what is left when adjacent inverses are struck out", () => {
    const cancelsAt = (list) => list.findIndex(([a, e], i) => list[i + 1]?.[0] === a && list[i + 1][1] === -e);
    const struck = (list) => (cancelsAt(list) < 0 ? list : struck(list.toSpliced(cancelsAt(list), 2)));
    check(fc.property(factors, (list) => void expect(letters(build(list))).toEqual(struck(list))));
  });

  test("it is a group", () => {
    check(
      fc.property(element, element, element, (u, v, w) => {
        expect(multiply(multiply(u, v), w)).toBe(multiply(u, multiply(v, w)));
        expect([multiply(u, inverse(u)), multiply(inverse(u), u)]).toEqual(["", ""]);
      }),
    );
  });

  test("a letter and its inverse share no prefix, and fewer factors come first", () => {
    expect(freeGroup.commonPrefix(multiply("b", inverse("a")), "ba")).toBe("b");
    expect(freeGroup.compare(inverse("a"), "ab")).toBeLessThan(0);
    expect([freeGroup.isPlain("🐀"), freeGroup.isPlain(inverse("🐀"))]).toEqual([true, false]);
  });
});

describe("alphabets", () => {
  test("a symbol is a code point", () => {
    const alphabet = Alphabet.from("a😀a");
    expect(alphabet.symbols).toEqual(["a", "😀"]);
    expect(alphabet.indices(alphabet.parse("😀a"))).toEqual([1, 0]);
    expect(() => alphabet.parse("a😁")).toThrow('the symbol "😁" (U+1F601) in "a😁" is not in the alphabet');
  });

  test("tokens are read by their separator, or longest first", () => {
    const spaced = Alphabet.from(["SYN", "ACK"]);
    expect(spaced.format(spaced.parse("ACK  SYN"))).toBe("ACK SYN");
    expect(() => spaced.parse("SYN FIN")).toThrow(UnknownSymbolError);
    const joined = Alphabet.ofTokens(["c", "ch", "h"], "");
    expect(joined.indices(joined.parse("cchh"))).toEqual([0, 1, 2]);
  });

  test.each([[""], [[]], [["a", ""]], ["\ud83d"], [["a b", "c"]], [7], [[1]]])("%j is refused", (symbols) => {
    expect(() => Alphabet.from(symbols)).toThrow(InputError);
  });
});
