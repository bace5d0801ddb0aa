import { InputError } from "./errors.js";
import type { Ring } from "./structures.js";

/** The ring ℤ, exact at any size. */
export const integers: Ring<bigint> = {
  name: "integers",
  zero: 0n,
  one: 1n,
  add: (left, right) => left + right,
  multiply: (left, right) => left * right,
  negate: (value) => -value,
  equals: (left, right) => left === right,
  format: String,
  parse(text) {
    if (!/^-?\d+$/.test(text)) throw new InputError(`${JSON.stringify(text)} is not an integer`);
    return BigInt(text);
  },
};

const { floor } = Math;
/** Below this, Euclid runs on doubles. */
const LONG = 1n << 52n;
/** Leaves a double room for the sums and products of a step. */
const LEADING_BITS = 50;

/** The greatest common divisor, never negative. */
export function gcd(left: bigint, right: bigint): bigint {
  let [a, b] = [left < 0n ? -left : left, right < 0n ? -right : right];
  if (a < b) [a, b] = [b, a];
  for (let shift = b < LONG ? 0 : bitLength(a) - LEADING_BITS; b >= LONG;) {
    // The numbers only shrink, so their length is found from the last one without reading all digits.
    for (let top; (top = Number(a >> BigInt(shift))) < 2 ** (LEADING_BITS - 2);) {
      shift -= LEADING_BITS - 1 - floor(Math.log2(top + 1));
    }
    [a, b] = lehmerStep(a, b, BigInt(shift));
  }
  if (b <= 1n) return b === 0n ? a : b;
  let [x, y] = [Number(b), Number(a % b)];
  while (y !== 0) [x, y] = [y, x % y];
  return BigInt(x);
}

/** Many of Euclid's steps at once, worked out on the leading bits in doubles (Knuth's Algorithm 4.5.2L). */
function lehmerStep(a: bigint, b: bigint, shift: bigint): [bigint, bigint] {
  let [x, y] = [Number(a >> shift), Number(b >> shift)];
  let [A, B, C, D] = [1, 0, 0, 1];
  while (y + C !== 0 && y + D !== 0) {
    const quotient = floor((x + A) / (y + C));
    if (quotient !== floor((x + B) / (y + D))) break;
    [A, B, C, D, x, y] = [C, D, A - quotient * C, B - quotient * D, y, x - quotient * y];
  }
  return B === 0 ? [b, a % b] : [BigInt(A) * a + BigInt(B) * b, BigInt(C) * a + BigInt(D) * b];
}

/** How many binary digits an integer has, apart from its sign. */
export function bitLength(value: bigint): number {
  const digits = (value < 0n ? -value : value).toString(32);
  return 5 * (digits.length - 1) + 32 - Math.clz32(parseInt(digits[0], 32));
}
