import { DivisionByZeroError, InputError } from "./errors.js";
import { gcd } from "./integers.js";
import { rational, rationals, toFraction } from "./rationals.js";
import type { DivisionRing, Rational } from "./structures.js";

/** (a + bi + cj + dk) / `denominator`, in lowest terms. Build one with {@link quaternion}. */
export interface Quaternion {
  /** The integers a, b, c and d. */
  readonly numerators: readonly bigint[];
  /** Always positive. One for all four parts, so that a product is reduced once and not 28 times. */
  readonly denominator: bigint;
}

const UNITS = ["", "i", "j", "k"];

function reduced(numerators: bigint[], denominator: bigint): Quaternion {
  const divisor = numerators.reduce((common, part) => gcd(part, common), denominator);
  return { numerators: numerators.map((part) => part / divisor), denominator: denominator / divisor };
}

/** The quaternion `real` + `i`·i + `j`·j + `k`·k. */
export function quaternion(real: Rational, i: Rational = 0, j: Rational = 0, k: Rational = 0): Quaternion {
  const parts = [real, i, j, k].map(toFraction);
  const common = parts.reduce((product, { denominator }) => product * denominator, 1n);
  return reduced(
    parts.map(({ numerator, denominator }) => (numerator * common) / denominator),
    common,
  );
}

/** Hamilton's quaternions with rational parts: a division ring in which ij = k but ji = −k. Text is `1-i+3/2k`. */
export const quaternions: DivisionRing<Quaternion> = {
  name: "quaternions",
  zero: { numerators: [0n, 0n, 0n, 0n], denominator: 1n },
  one: { numerators: [1n, 0n, 0n, 0n], denominator: 1n },
  add: (left, right) =>
    reduced(
      left.numerators.map((part, unit) => part * right.denominator + right.numerators[unit] * left.denominator),
      left.denominator * right.denominator,
    ),
  multiply(left, right) {
    const [a, b, c, d] = left.numerators;
    const [e, f, g, h] = right.numerators;
    const product = [
      a * e - b * f - c * g - d * h,
      a * f + b * e + c * h - d * g,
      a * g - b * h + c * e + d * f,
      a * h + b * g - c * f + d * e,
    ];
    return reduced(product, left.denominator * right.denominator);
  },
  negate: ({ numerators, denominator }) => ({ numerators: numerators.map((part) => -part), denominator }),
  inverse({ numerators, denominator }) {
    const norm = numerators.reduce((sum, part) => sum + part * part, 0n);
    if (norm === 0n) throw new DivisionByZeroError();
    return reduced(
      numerators.map((part, unit) => (unit === 0 ? part : -part) * denominator),
      norm,
    );
  },
  equals: (left, right) =>
    left.denominator === right.denominator && left.numerators.every((part, unit) => part === right.numerators[unit]),
  format({ numerators, denominator }) {
    const terms = numerators.flatMap((part, unit) =>
      part === 0n
        ? []
        : [(rationals.format(rational(part, denominator)) + UNITS[unit]).replace(/^(-?)1(?=[ijk])/, "$1")],
    );
    return terms.join("+").replaceAll("+-", "-") || "0";
  },
  parse(text) {
    const parts: Rational[] = [0, 0, 0, 0];
    for (const term of text.split(/(?=[+-])/)) {
      const match = /^ *([+-]?) *(?=[\dijk])(\d+(?:\/\d+)?)?([ijk]?) *$/.exec(term);
      if (!match) throw new InputError(`${JSON.stringify(text)} is not a quaternion such as 1-i+3/2k`);
      const [, sign, size = "1", name] = match;
      const unit = UNITS.indexOf(name);
      parts[unit] = rationals.add(parts[unit], rationals.parse(sign === "-" ? sign + size : size));
    }
    return quaternion(parts[0], parts[1], parts[2], parts[3]);
  },
};
