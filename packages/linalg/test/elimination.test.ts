import { primeField, quaternion, quaternions, tropical } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import fc from "fast-check";
import * as main from "../src/index.js";
import * as linalg from "../src/internal.js";

const { identity, invert, multiplyMatrices, rank, solveLeft, solveRight, transpose } = main;
const addMatrices = (ring, a, b) => a.map((row, i) => row.map((entry, j) => ring.add(entry, b[i][j])));
const check = (property) => fc.assert(property, { seed: 1, numRuns: 60 });
const exactly = (item, length) => fc.array(item, { minLength: length, maxLength: length });
const matrixOf = (entry, rows, columns) => exactly(exactly(entry, columns), rows);

describe("over the quaternions, which do not commute", () => {
  const entry = exactly(fc.integer({ min: -1, max: 1 }), 4).map((parts) => quaternion(...parts));
  const times = (left, right) => multiplyMatrices(quaternions, left, right);

  test("each side's solution gives the product back", () => {
    check(
      fc.property(matrixOf(entry, 3, 2), matrixOf(entry, 2, 3), exactly(entry, 3), (tall, wide, x) => {
        const matrix = times(tall, wide);
        const [row] = times([x], matrix);
        expect(times([solveLeft(quaternions, matrix, row)], matrix)).toEqual([row]);
        const column = times(matrix, transpose([x]));
        expect(times(matrix, transpose([solveRight(quaternions, matrix, column.flat())]))).toEqual(column);
        expect(invert(quaternions, matrix)).toBeUndefined();
      }),
    );
  });

  test("an inverse is two-sided", () => {
    check(
      fc.property(matrixOf(entry, 3, 3), (matrix) => {
        const inverse = invert(quaternions, matrix);
        fc.pre(inverse !== undefined);
        expect([times(matrix, inverse), times(inverse, matrix)]).toEqual(Array(2).fill(identity(quaternions, 3)));
      }),
    );
  });

  test("a transpose can have another rank", () => {
    const [one, i, j, k] = identity({ zero: 0, one: 1 }, 4).map((parts) => quaternion(...parts));
    const matrix = [
      [one, j],
      [i, k],
    ];
    expect([rank(quaternions, matrix), rank(quaternions, transpose(matrix))]).toEqual([1, 2]);
    expect(solveLeft(quaternions, matrix, [one, i])).toBeUndefined();
  });
});

test("matrices work over a bare semiring", () => {
  const [zero, one] = [tropical.zero, tropical.one];
  const costs = [
    [one, tropical.parse("2")],
    [zero, tropical.parse("3")],
  ];
  const paths = addMatrices(tropical, identity(tropical, 2), multiplyMatrices(tropical, costs, costs));
  expect(paths.flat().map(tropical.format)).toEqual([one, tropical.parse("2"), zero, one].map(tropical.format));
});

describe.each([2, 7, 67108859])("the kernels modulo %i", (prime) => {
  const [modulus, field] = [new linalg.Modulus(prime), primeField(prime)];
  // Residues near p/2 make the largest sums.
  const residue = fc.oneof(
    fc.integer({ min: 0, max: prime - 1 }),
    fc.constantFrom(0, prime >> 1, (prime >> 1) + 1).map((n) => n % prime),
  );
  const balanced = (row) => Float64Array.from(row, (entry) => modulus.reduce(entry));
  const canonical = (vector) => Array.from(vector, (entry) => modulus.canonical(entry));

  test("agree with the field's own arithmetic", () => {
    check(
      fc.property(matrixOf(residue, 19, 19), exactly(residue, 19), (matrix, row) => {
        const sum = new Float64Array(19);
        modulus.addCombination(sum, balanced(row), matrix.map(balanced));
        expect([canonical(sum)]).toEqual(multiplyMatrices(field, [row], matrix));
        expect(modulus.canonical(modulus.dot(balanced(row), balanced(matrix[0]), 19))).toBe(
          main.dot(field, row, matrix[0]),
        );

        const echelon = new linalg.ModularEchelon(modulus, 19);
        expect(matrix.filter((row) => echelon.add(balanced(row))).length).toBe(rank(field, matrix));

        const inverse = new linalg.GrowingInverse(modulus);
        const columns = transpose(matrix);
        while (inverse.size < 19 && inverse.border(balanced(matrix[inverse.size]), balanced(columns[inverse.size])));
        const corner = (size) => matrix.slice(0, size).map((row) => row.slice(0, size));
        const { size } = inverse;
        expect(canonical(inverse.solveLeft(balanced(row)))).toEqual(solveLeft(field, corner(size), row.slice(0, size)));
        if (size < 19) expect(rank(field, corner(size + 1))).toBe(size);
      }),
    );
  });
});

test.each([1, 2, 3, 11])("a point of size %i is a ring homomorphism", (size) => {
  const fingerprints = Object.assign(new linalg.Fingerprints(), { size });
  const [point] = fingerprints.draw();
  const { field } = point.modulus;
  const image = (value) => {
    const rows = Array.from({ length: size }, () => new Float64Array(size));
    point.addImage(value, rows, 0);
    const first = new Float64Array(size);
    point.addFirstRow(value, first, 0);
    expect(first.every((entry, j) => point.modulus.reduce(entry - rows[0][j]) === 0)).toBe(true);
    expect(rows.every((row) => row.every(Number.isInteger))).toBe(true);
    return rows.map((row) => Array.from(row, (entry) => point.modulus.canonical(entry)));
  };
  const value = fc
    .array(fc.string({ unit: fc.constantFrom("x", "y", "😀"), maxLength: 30 }), { maxLength: 3 })
    .map(multisets.of);
  check(
    fc.property(value, value, (a, b) => {
      expect(image(multisets.multiply(a, b))).toEqual(multiplyMatrices(field, image(a), image(b)));
      expect(image(multisets.add(a, b))).toEqual(addMatrices(field, image(a), image(b)));
    }),
  );
});
