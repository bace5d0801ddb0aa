import { modularImageOf, opposite, type DivisionRing, type ModularImage } from "@fstlearn/algebra";
import type { Interruptible } from "@fstlearn/contracts";
import { BasisLifting, Modulus, reducedBasis } from "@fstlearn/linalg/internal";
import { Automaton } from "../automaton.js";
import { turnedRound } from "../parts.js";
import { liftSpan, toSparse } from "./lift-span.js";
import { imagesModuloPrimes, ModularRows } from "./modular-rows.js";
import { checkRing, fromMatrices, ringRows, spanningRows } from "./rows.js";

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
  const backwards = modularImageOf(ring) ? ring : opposite(ring);
  const reachable = reachablePart(ring, machine, options);
  const observable = reachablePart(backwards, transposed(backwards, reachable), options);
  return observable.states < reachable.states ? transposed(ring, observable) : reachable;
}

/** Over the opposite ring, this machine reads each word backwards. */
const transposed = <T>(ring: DivisionRing<T>, machine: Automaton<T>): Automaton<T> =>
  new Automaton(ring, turnedRound(machine.parts()));

/** The same function, with a state for each dimension that the rows λ μ(w) span. */
function reachablePart<T>(ring: DivisionRing<T>, machine: Automaton<T>, options: Interruptible): Automaton<T> {
  const image = modularImageOf(ring);
  if (image?.prime)
    return overPrimeField(ring, machine, new ModularRows(new Modulus(image.prime), machine, image), options);
  if (image) return overRationals(ring, machine, image, options);

  const rows = ringRows(ring, machine);
  const basis = Array.from(spanningRows(rows, options), ({ vector }) => vector);
  if (basis.length === machine.states) return machine;
  return fromMatrices(ring, machine.alphabet, {
    initial: rows.express(machine.initial),
    rowOf: (state, letter) => rows.express(machine.step(basis[state], letter)),
    final: basis.map((row) => machine.finish(row)),
  });
}

const spansEverything = <T>(rows: ModularRows<T>, options: Interruptible): boolean =>
  [...spanningRows(rows, options)].length === rows.width;

/** In a reduced basis, the coefficients of a row are its entries at the pivots. */
function overPrimeField<T>(
  field: DivisionRing<T>,
  machine: Automaton<T>,
  rows: ModularRows<T>,
  options: Interruptible,
): Automaton<T> {
  if (spansEverything(rows, options)) return machine;
  const weightOf = (residue: number): T => rows.image.fromRational(rows.modulus.canonical(residue));
  const reduced = reducedBasis(rows.echelon, rows.modulus);
  const basis = reduced.map((row) => rows.dense(toSparse(row, weightOf)));
  const express = (row: Float64Array): T[] => reduced.map(([[pivot]]) => weightOf(row[pivot]));
  return fromMatrices(field, machine.alphabet, {
    initial: express(rows.starts[0]),
    rowOf: (state, letter) => express(rows.step(basis[state], letter)),
    final: basis.map((row) => weightOf(rows.finish(row))),
  });
}

/** Lifts the basis from primes. No prime makes the span look larger, so a basis that holds every row is the least. */
function overRationals<T>(
  ring: DivisionRing<T>,
  machine: Automaton<T>,
  image: ModularImage<T>,
  options: Interruptible,
): Automaton<T> {
  const lifting = new BasisLifting();
  const images = imagesModuloPrimes(machine, image);
  for (;;) {
    const rows = images.next().value;
    if (spansEverything(rows, options)) return machine;
    const restricted = liftSpan(ring, machine, rows, lifting, options);
    if (restricted) return restricted;
  }
}
