import {
  isSmallPrimeField,
  opposite,
  rationals,
  type DivisionRing,
  type PrimeField,
  type Rational,
} from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { BasisLifting, Modulus, reducedBasis } from "@fstlearn/linalg/internal";
import { Automaton } from "../automaton.js";
import { turnedRound } from "../parts.js";
import { liftSpan, toSparse } from "./lift-span.js";
import { imagesModuloPrimes, ModularRows } from "./modular-rows.js";
import { checkRing, fromMatrices, RingRows, spanningRows } from "./rows.js";

/**
 * An equal machine with the fewest states, which is the rank of its Hankel matrix. A machine that is minimal already
 * comes back as it is.
 */
export function minimizeAutomaton<T>(
  ring: DivisionRing<T>,
  machine: Automaton<T>,
  options: Interruptible = {},
): Automaton<T> {
  checkRing(ring, machine);
  const isModular = isSmallPrimeField(ring) || (ring as unknown) === rationals;
  const backwards = isModular ? ring : opposite(ring);
  const reachable = reachablePart(ring, machine, options);
  const observable = reachablePart(backwards, transposed(backwards, reachable), options);
  return observable.states < reachable.states ? transposed(ring, observable) : reachable;
}

/** Over the opposite ring, this machine reads each word backwards. */
const transposed = <T>(ring: DivisionRing<T>, machine: Automaton<T>): Automaton<T> =>
  new Automaton(ring, turnedRound(machine.parts()));

/** The same function, with a state for each dimension that the rows λ μ(w) span. */
function reachablePart<T>(ring: DivisionRing<T>, machine: Automaton<T>, options: Interruptible): Automaton<T> {
  const numeric = machine as Automaton<unknown> as Automaton<Rational>;
  if (isSmallPrimeField(ring)) return overPrimeField(ring, numeric, options) as Automaton<unknown> as Automaton<T>;
  if ((ring as unknown) === rationals) return overRationals(numeric, options) as Automaton<unknown> as Automaton<T>;

  const rows = new RingRows(ring, machine);
  const basis = Array.from(spanningRows(rows, options), ({ row }) => row);
  if (basis.length === machine.states) return machine;
  return fromMatrices(ring, machine.alphabet, {
    initial: rows.express(machine.initial),
    rowOf: (state, letter) => rows.express(machine.step(basis[state], letter)),
    final: basis.map((row) => machine.finish(row)),
  });
}

const spansEverything = (rows: ModularRows, options: Interruptible): boolean =>
  [...spanningRows(rows, options)].length === rows.width;

/** In a reduced basis, the coefficients of a row are its entries at the pivots. */
function overPrimeField(field: PrimeField, machine: Automaton<Rational>, options: Interruptible): Automaton<Rational> {
  const modulus = new Modulus(field.modulus);
  const rows = new ModularRows(modulus, machine);
  if (spansEverything(rows, options)) return machine;
  const reduced = reducedBasis(rows.echelon, modulus);
  const basis = reduced.map((row) => rows.dense(toSparse(row)));
  const express = (row: Float64Array): number[] => reduced.map(([[pivot]]) => modulus.canonical(row[pivot]));
  return fromMatrices<Rational>(field, machine.alphabet, {
    initial: express(rows.start),
    rowOf: (state, letter) => express(rows.step(basis[state], letter)),
    final: basis.map((row) => rows.finish(row)),
  });
}

/** Lifts the basis from primes. No prime makes the span look larger, so a basis that holds every row is the least. */
function overRationals(machine: Automaton<Rational>, options: Interruptible): Automaton<Rational> {
  const lifting = new BasisLifting();
  const images = imagesModuloPrimes(machine);
  for (;;) {
    const rows = images.next().value;
    if (spansEverything(rows, options)) return machine;
    const restricted = liftSpan(machine, rows, lifting, options);
    if (restricted) return restricted;
  }
}
