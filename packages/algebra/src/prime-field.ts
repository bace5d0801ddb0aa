import { DivisionByZeroError, InputError } from "./errors.js";
import { integers } from "./integers.js";
import { isPrime, residue } from "./primes.js";
import type { DivisionRing } from "./structures.js";

/** The field of the residues 0, …, `modulus` − 1. */
export interface PrimeField<T extends number | bigint = number> extends DivisionRing<T> {
  /** The number of elements. */
  readonly modulus: T;
}

/** A prime given as a `number` must be below this, so that the product of two residues is an exact double. */
export const SMALL_PRIME_LIMIT = 2 ** 26;

/** Testing a prime is cubic in its length, and a model file may name any. */
const MAX_PRIME_BITS = 4096n;

/** The field GF(`modulus`), for a prime below 2^26. Its elements are numbers, and linear algebra over it is tuned. */
export function primeField(modulus: number): PrimeField;
/** The field GF(`modulus`), for a prime of up to 4,096 bits. Its elements are bigints. */
export function primeField(modulus: bigint): PrimeField<bigint>;
export function primeField(modulus: number | bigint): PrimeField | PrimeField<bigint> {
  if (typeof modulus === "number" && modulus >= SMALL_PRIME_LIMIT) {
    throw new InputError(`${modulus} is not below 2^26; give a larger prime as a bigint`);
  }
  if (modulus >= 1n << MAX_PRIME_BITS) throw new InputError(`a prime has at most ${MAX_PRIME_BITS} bits`);
  if (!isPrime(modulus)) throw new InputError(`${modulus} is not a prime`);
  return typeof modulus === "number" ? smallField(modulus) : largeField(modulus);
}

function smallField(modulus: number): PrimeField {
  return {
    name: `GF(${modulus})`,
    modulus,
    zero: 0,
    one: 1,
    contains: (value) => typeof value === "number" && Number.isInteger(value) && value >= 0 && value < modulus,
    modularImage: { prime: modulus, toRational: (value) => value, fromRational: Number },
    add: (left, right) => (left + right) % modulus,
    multiply: (left, right) => (left * right) % modulus,
    negate: (value) => (modulus - value) % modulus,
    inverse(value) {
      if (value === 0) throw new DivisionByZeroError();
      let [remainder, next, factor, nextFactor] = [modulus, value, 0, 1];
      while (next !== 0) {
        const quotient = (remainder / next) | 0;
        [remainder, next, factor, nextFactor] = [next, remainder % next, nextFactor, factor - quotient * nextFactor];
      }
      return (factor + modulus) % modulus;
    },
    equals: (left, right) => left === right,
    format: String,
    parse: (text) => (Number(integers.parse(text) % BigInt(modulus)) + modulus) % modulus,
  };
}

function largeField(modulus: bigint): PrimeField<bigint> {
  return {
    ...integers,
    name: `GF(${modulus})`,
    modulus,
    add: (left, right) => (left + right) % modulus,
    multiply: (left, right) => (left * right) % modulus,
    negate: (value) => (value === 0n ? 0n : modulus - value),
    inverse(value) {
      if (value === 0n) throw new DivisionByZeroError();
      let [remainder, next, factor, nextFactor] = [modulus, value, 0n, 1n];
      while (next !== 0n) {
        const quotient = remainder / next;
        [remainder, next, factor, nextFactor] = [next, remainder % next, nextFactor, factor - quotient * nextFactor];
      }
      // So that no result rests on the primality test.
      if (remainder !== 1n) throw new InputError(`${modulus} is not a prime: ${remainder} divides it`);
      return residue(factor, modulus);
    },
    parse: (text) => residue(integers.parse(text), modulus),
  };
}
