import {
  bitLength,
  gcd,
  isSmallPrimeField,
  isZero,
  rationals,
  toFraction,
  type DivisionRing,
  type Rational,
  type Ring,
} from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { BasisLifting, Modulus } from "@fstlearn/linalg/internal";
import type { Word } from "@fstlearn/words";
import { Automaton } from "../automaton.js";
import { unionAlphabet } from "../constructions/align.js";
import type { Comparison } from "../equivalence/compare.js";
import { mapWeights, sideBySide } from "../parts.js";
import { liftSpan } from "./lift-span.js";
import { imagesModuloPrimes, ModularRows } from "./modular-rows.js";
import { checkRing, RingRows, spanningRows } from "./rows.js";

/**
 * Decides whether two machines over a division ring have the same value on every word, and if not gives a shortest
 * word on which they differ. Symbols are matched by name, and one that a machine does not know gives it the value zero.
 */
export function compareAutomata<T>(
  ring: DivisionRing<T>,
  left: Automaton<T>,
  right: Automaton<T>,
  options: Interruptible = {},
): Comparison {
  checkRing(ring, left, right);
  const machine = difference(ring, left, right);
  const word = shortestNonzeroWord(ring, machine, options);
  if (word === undefined) return { verdict: "same" };
  return { verdict: "different", differences: [{ input: machine.alphabet.format(word), word }] };
}

function difference<T>(ring: Ring<T>, left: Automaton<T>, right: Automaton<T>): Automaton<T> {
  const alphabet = unionAlphabet(left.alphabet, right.alphabet);
  const letters = right.alphabet.symbols.map((symbol) => alphabet.indexOf(symbol));
  const negated = mapWeights(right, (weight, from) => (from === undefined ? ring.negate(weight) : weight));
  const arcs = negated.arcs.map((arc) => ({ ...arc, letter: letters[arc.letter] }));
  return new Automaton(ring, sideBySide({ ...left.parts(), alphabet }, { ...negated, arcs }));
}

function shortestNonzeroWord<T>(
  ring: DivisionRing<T>,
  machine: Automaton<T>,
  options: Interruptible,
): Word | undefined {
  const numeric = machine as Automaton<unknown> as Automaton<Rational>;
  if (isSmallPrimeField(ring))
    return searchModulo(new ModularRows(new Modulus(ring.modulus), numeric), Infinity, options);
  if ((ring as unknown) === rationals) return searchOverRationals(numeric, options);
  for (const { word, row } of spanningRows(new RingRows(ring, machine), options)) {
    if (!isZero(ring, machine.finish(row))) return word;
  }
  return undefined;
}

const SIMPLE_BITS = 200;

const lengthOf = (word: Word): number => [...word].length;

/** A shortest word whose value is not zero modulo the prime, if it is shorter than `limit`. */
function searchModulo(rows: ModularRows, limit: number, options: Interruptible): Word | undefined {
  for (const { word, row } of spanningRows(rows, options)) {
    if (lengthOf(word) >= limit) return undefined;
    if (rows.finish(row) !== 0) return word;
  }
  return undefined;
}

/**
 * Searches modulo primes, since fractions would grow. If any word has a value, then one shorter than the number of
 * states has. With denominators cleared, that value is a bounded integer, and only zero is a multiple of enough primes.
 */
function searchOverRationals(machine: Automaton<Rational>, options: Interruptible): Word | undefined {
  const { initial, final } = machine.parts();
  const bitsAtEnds = growthInBits([initial]) + growthInBits([final]);
  const bitsPerLetter = machine.alphabet.letters
    .map((_, letter) => growthInBits(machine.final.map((_, state) => machine.row(state, letter))))
    .reduce((most, bits) => Math.max(most, bits));
  let [shortest, limit, bits]: [Word | undefined, number, number] = [undefined, machine.states, 0];
  const lifting = new BasisLifting();
  for (const rows of imagesModuloPrimes(machine)) {
    const word = searchModulo(rows, limit, options);
    if (word !== undefined) [shortest, limit] = [word, lengthOf(word)];
    bits += Math.floor(Math.log2(rows.modulus.prime));
    if (limit === 0 || bits > bitsAtEnds + (limit - 1) * bitsPerLetter) break;
    // If the rows span a space with a simple basis, that is a shorter proof.
    const restricted = shortest === undefined && bits <= SIMPLE_BITS && liftSpan(machine, rows, lifting, options);
    if (restricted && restricted.final.every((weight) => weight === 0)) break;
  }
  return shortest;
}

/** The bits of the greatest sum of sizes in a row, once the matrix is scaled to integers. */
function growthInBits(rows: readonly (readonly { weight: Rational }[])[]): number {
  const fractions = rows.map((row) => row.map(({ weight }) => toFraction(weight)));
  const scale = fractions.flat().reduce((lcm, { denominator }) => (lcm / gcd(lcm, denominator)) * denominator, 1n);
  const sums = fractions.map((row) =>
    row.reduce((sum, { numerator: top, denominator }) => sum + (top < 0n ? -top : top) * (scale / denominator), 0n),
  );
  return sums.reduce((most, sum) => Math.max(most, sum > 1n ? bitLength(sum - 1n) : 0), 0);
}
