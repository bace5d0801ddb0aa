import { LimitError, rationals, type Limit, type Rational } from "@fstlearn/algebra";

/**
 * All that the engine takes from outside. The source of its classes goes into exported JavaScript, so they may name
 * nothing but their arguments and the language's own globals.
 */
export interface Host {
  /** The exact sum. Zero and one are plain numbers. */
  add(left: Rational, right: Rational): Rational;
  /** The exact product. */
  multiply(left: Rational, right: Rational): Rational;
  /** The exact inverse of a count that is not zero. */
  inverse(value: Rational): Rational;
  /** Throws, because the named limit is passed. */
  refuse(limit: Limit, message: string): never;
  /** See {@link withRoom}. */
  readonly withRoom: typeof withRoom;
}

/** `array`, or a longer copy of it, with room for `length` items. It refuses to pass 512 MB. */
export function withRoom<A extends Int32Array | Uint16Array>(this: Host, array: A, length: number): A {
  if (length <= array.length) return array;
  const most = 2 ** 29 / array.BYTES_PER_ELEMENT;
  if (length > most) this.refuse("outputs", "the outputs of one input need more than 512 MB");
  const longer = new (array.constructor as new (length: number) => A)(Math.min(2 * length, most));
  longer.set(array);
  return longer;
}

const MAX_COUNT_BITS = 2 ** 18;
const MAX_COUNT = 1n << BigInt(MAX_COUNT_BITS);
const MIN_COUNT = -MAX_COUNT;

/** A count that grows with each letter makes the time quadratic, so there is a limit to it. */
function bounded(count: Rational): Rational {
  if (typeof count === "number") return count;
  if (MIN_COUNT < count.numerator && count.numerator < MAX_COUNT && count.denominator < MAX_COUNT) return count;
  throw new LimitError("outputs", `a count of outputs has more than ${MAX_COUNT_BITS} bits`);
}

/** The host of an engine that runs inside this library. */
export const libraryHost: Host = {
  add: (left, right) => bounded(rationals.add(left, right)),
  multiply: (left, right) => bounded(rationals.multiply(left, right)),
  inverse: rationals.inverse,
  refuse(limit, message) {
    throw new LimitError(limit, message);
  },
  withRoom,
};
