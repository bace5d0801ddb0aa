import { DivisionByZeroError, InputError } from "./errors.js";
import { gcd } from "./integers.js";
import type { DivisionRing, Fraction, Rational } from "./structures.js";

const { isSafeInteger } = Number;

/** The rational `numerator / denominator`, of two integers. */
export function rational(numerator: bigint | number, denominator: bigint | number = 1n): Rational {
  let top = BigInt(numerator);
  let bottom = BigInt(denominator);
  if (bottom === 0n) throw new DivisionByZeroError();
  if (bottom !== 1n) {
    const divisor = bottom < 0n ? -gcd(top, bottom) : gcd(top, bottom);
    top /= divisor;
    bottom /= divisor;
  }
  return bottom === 1n && isSafeInteger(Number(top)) ? Number(top) : { numerator: top, denominator: bottom };
}

/** The numerator and denominator of any rational. */
export function toFraction(value: Rational): Fraction {
  return typeof value === "number" ? { numerator: BigInt(value), denominator: 1n } : value;
}

/** Whether a rational is one of 0, 1, 2, …, and so can count things. */
export function isNatural(value: Rational): boolean {
  return typeof value === "number" ? value >= 0 : value.denominator === 1n && value.numerator >= 0n;
}

/** The field ℚ, exact at any size. */
export const rationals: DivisionRing<Rational> = {
  name: "rationals",
  zero: 0,
  one: 1,
  modularImage: { toRational: (value) => value, fromRational: (value) => value },
  add(left, right) {
    if (typeof left === "number" && typeof right === "number" && isSafeInteger(left + right)) return left + right;
    const [a, b] = [toFraction(left), toFraction(right)];
    return rational(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);
  },
  multiply(left, right) {
    // Adding 0 turns −0 into 0.
    if (typeof left === "number" && typeof right === "number" && isSafeInteger(left * right)) return left * right + 0;
    const [a, b] = [toFraction(left), toFraction(right)];
    return rational(a.numerator * b.numerator, a.denominator * b.denominator);
  },
  negate: (value) => (typeof value === "number" ? 0 - value : { ...value, numerator: -value.numerator }),
  inverse(value) {
    if (value === 1 || value === -1) return value;
    const { numerator, denominator } = toFraction(value);
    return rational(denominator, numerator);
  },
  equals: (left, right) =>
    typeof left === "number" || typeof right === "number"
      ? left === right
      : left.numerator === right.numerator && left.denominator === right.denominator,
  format(value) {
    if (typeof value === "number") return String(value);
    return value.denominator === 1n ? String(value.numerator) : `${value.numerator}/${value.denominator}`;
  },
  parse(text) {
    const parts = /^(-?\d+)(?:\/(\d+))?$/.exec(text);
    if (!parts) throw new InputError(`${JSON.stringify(text)} is not an integer or a fraction such as 3/2`);
    return rational(BigInt(parts[1]), BigInt(parts[2] ?? 1));
  },
};
