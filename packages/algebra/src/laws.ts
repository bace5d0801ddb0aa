import { DivisionByZeroError } from "./errors.js";
import { rationals } from "./rationals.js";
import { isElement, isZero, modularImageOf, type DivisionRing, type Ring, type Semiring } from "./structures.js";

/** Something that must be true of all elements. */
export interface Law<T> {
  /** The law, in terms of a, b and c. */
  readonly name: string;
  /** Whether it is true of these elements. */
  holds(a: T, b: T, c: T): boolean;
}

/** A law, and elements that break it. */
export interface Violation<T> {
  /** The law's name. */
  readonly law: string;
  /** Its a, b and c, as many as it has. */
  readonly elements: readonly T[];
  /** What an operation threw, if one did. */
  readonly error?: unknown;
}

function semiringLaws<T>(semiring: Semiring<T>): Record<string, Law<T>["holds"]> {
  const { zero, one } = semiring;
  const add = semiring.add.bind(semiring);
  const times = semiring.multiply.bind(semiring);
  const equals = semiring.equals.bind(semiring);
  return {
    "a = a": (a) => equals(a, a),
    "a = b exactly when b = a": (a, b) => equals(a, b) === equals(b, a),
    "a = b implies a + c = b + c, ac = bc and ca = cb": (a, b, c) =>
      !equals(a, b) ||
      (equals(add(a, c), add(b, c)) && equals(times(a, c), times(b, c)) && equals(times(c, a), times(c, b))),
    "0 ≠ 1": () => !equals(zero, one),
    "a + b = b + a": (a, b) => equals(add(a, b), add(b, a)),
    "(a + b) + c = a + (b + c)": (a, b, c) => equals(add(add(a, b), c), add(a, add(b, c))),
    "a + 0 = a": (a) => equals(add(a, zero), a),
    "(ab)c = a(bc)": (a, b, c) => equals(times(times(a, b), c), times(a, times(b, c))),
    "1a = a = a1": (a) => equals(times(one, a), a) && equals(times(a, one), a),
    "0a = 0 = a0": (a) => equals(times(zero, a), zero) && equals(times(a, zero), zero),
    "a(b + c) = ab + ac": (a, b, c) => equals(times(a, add(b, c)), add(times(a, b), times(a, c))),
    "(a + b)c = ac + bc": (a, b, c) => equals(times(add(a, b), c), add(times(a, c), times(b, c))),
    ...(semiring.contains && { "a is contained": (a: T) => isElement(semiring, a) }),
    "parse(format(a)) = a": (a) => equals(semiring.parse(semiring.format(a)), a),
  };
}

function ringLaws<T>(ring: Ring<T>): Record<string, Law<T>["holds"]> {
  return { "a + (−a) = 0": (a) => isZero(ring, ring.add(a, ring.negate(a))) };
}

function divisionLaws<T>(ring: DivisionRing<T>): Record<string, Law<T>["holds"]> {
  const isOne = (left: T, right: T): boolean => ring.equals(ring.multiply(left, right), ring.one);
  return {
    "aa⁻¹ = 1 = a⁻¹a, unless a = 0": (a) => isZero(ring, a) || (isOne(a, ring.inverse(a)) && isOne(ring.inverse(a), a)),
    "inverting a − a throws DivisionByZeroError"(a) {
      try {
        ring.inverse(ring.add(a, ring.negate(a)));
        return false;
      } catch (error) {
        return error instanceof DivisionByZeroError;
      }
    },
  };
}

function imageLaws<T>(ring: DivisionRing<T>): Record<string, Law<T>["holds"]> {
  const image = modularImageOf(ring);
  if (!image) return ring.modularImage ? { "the modular image keeps 0, 1 and −1": () => false } : {};
  const carries = (operation: "add" | "multiply", a: T, b: T): boolean => {
    const exact = rationals[operation](image.toRational(a), image.toRational(b));
    return ring.equals(image.fromRational(image.prime ? Number(exact) % image.prime : exact), ring[operation](a, b));
  };
  return { "the modular image keeps a + b and ab": (a, b) => carries("add", a, b) && carries("multiply", a, b) };
}

/** The laws of a semiring; also those of a ring if it has `negate`, and of a division ring if it has `inverse` too. */
export function lawsOf<T>(structure: Semiring<T> | Ring<T> | DivisionRing<T>): Law<T>[] {
  const laws = {
    ...semiringLaws(structure),
    ...("negate" in structure && ringLaws(structure)),
    ...("inverse" in structure && { ...divisionLaws(structure), ...imageLaws(structure) }),
  };
  return Object.entries(laws).map(([name, holds]) => ({ name, holds }));
}

function* tuples<T>(items: readonly T[], length: number): Generator<T[]> {
  if (length === 0) yield [];
  else for (const rest of tuples(items, length - 1)) for (const item of items) yield [...rest, item];
}

/**
 * Tries every law on all triples from `samples`, zero and one. Returns the first violation of each law that fails, so
 * a test asserts that the list is empty.
 */
export function checkLaws<T>(structure: Semiring<T>, samples: readonly T[]): Violation<T>[] {
  return lawsOf(structure).flatMap(({ name, holds }): Violation<T>[] => {
    for (const elements of tuples([structure.zero, structure.one, ...samples], holds.length)) {
      try {
        if (!holds(elements[0], elements[1], elements[2])) return [{ law: name, elements }];
      } catch (error) {
        return [{ law: name, elements, error }];
      }
    }
    return [];
  });
}
