import { rational } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import fc from "fast-check";
import { factorize, multiplyMatrices } from "../src/index.js";
import { Divider } from "../src/internal.js";

const { of, term, add, multiply, zero, one } = multisets;
const polynomial = fc
  .array(
    fc.record({
      word: fc.string({ unit: fc.constantFrom("x", "y", "😀"), maxLength: 2 }),
      count: fc.integer({ min: -3, max: 3 }),
    }),
    { maxLength: 2 },
  )
  .map((terms) => multisets.collect(terms.map((term) => ({ ...term }))));
const matrix = (rows, columns) => {
  const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  return exactly(exactly(polynomial, columns), rows);
};
const table = (size, cell) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => cell(i, j)));

function certifiedRank(rows, options = {}) {
  const { rank, coefficients, generators } = factorize(rows, options);
  if (rank > 0) expect(multiplyMatrices(multisets, coefficients, generators)).toEqual(rows);
  else expect(rows.flat(2)).toEqual([]);
  return rank;
}

test("a product has at most its inner size for rank, whatever the prime", () => {
  const factors = fc.integer({ min: 1, max: 3 }).chain((inner) => fc.tuple(matrix(5, inner), matrix(inner, 4)));
  const property = fc.property(factors, ([left, right]) => {
    const product = multiplyMatrices(multisets, left, right);
    const rank = certifiedRank(product);
    expect(rank).toBeLessThanOrEqual(right.length);
    for (const prime of [2, 3]) expect(certifiedRank(product, { prime })).toBe(rank);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test("ranks that small matrices cannot see", () => {
  const letter = (i) => String.fromCharCode(97 + i);
  expect(certifiedRank(table(10, (i, j) => term(letter(i) + letter(j))))).toBe(1);
  expect(certifiedRank(table(10, (i, j) => term(letter(j) + letter(i))))).toBe(10);
  expect(certifiedRank(table(7, (i, j) => term("x".repeat(3 * j) + "y".repeat(3 * i))))).toBe(7);
});

test("relations with huge and fractional coefficients are lifted", () => {
  const row = [of(["", "x"]), of(["y", "zz"])];
  const scaled = (factor) => row.map((cell) => multiply(add(term("", factor), term("x")), cell));
  expect(certifiedRank([scaled(rational(3n ** 90n, 7n ** 40n)), scaled(rational(5n ** 70n))])).toBe(1);
});

test("Divide recovers the coefficients of a combination", () => {
  const property = fc.property(matrix(1, 3), matrix(3, 3), (coefficients, generators) => {
    const [row] = multiplyMatrices(multisets, coefficients, generators);
    const quotient = new Divider(generators).divide(row);
    expect(multiplyMatrices(multisets, [generators.map((_, i) => quotient.get(i) ?? zero)], generators)).toEqual([row]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("Divide multiplies on the left only, and never inverts", () => {
  const divider = new Divider([[term("x")]]);
  expect(divider.divide([term("yx")])).toEqual(new Map([[0, term("y")]]));
  expect(divider.divide([term("xy")])).toBeUndefined();
  expect(divider.divide([one])).toBeUndefined();
});
