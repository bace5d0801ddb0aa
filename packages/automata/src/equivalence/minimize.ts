import {
  Divider,
  Fingerprints,
  Sketch,
  Span,
  Splitter,
  type Cells,
  type FingerprintOptions,
  type Point,
} from "@fstlearn/linalg/internal";
import type { Multiset } from "@fstlearn/multiset";
import type { Entry } from "../automaton.js";
import { GenericInstance, sampleOf } from "../classes/instances.js";
import { spelledOut } from "../classes/letters.js";
import { separateHalves } from "../constructions/halves.js";
import { mirror } from "../constructions/mirror.js";
import { trim } from "../constructions/trim.js";
import { Transducer } from "../transducer.js";
import { close, MAX_ROW_TERMS, shifts, split, toCells, valueOf, RowTooLong } from "./closure.js";
import { search } from "./search.js";

/** Rows of so many terms are quick, so little is lost if the other order turns out to be the good one. */
const FIRST_ALLOWANCE = 1000;

/** The same function, with a state for each dimension that the rows λ μ(w) span. */
function reduceForward(machine: Transducer, fingerprints: Fingerprints, maxTerms: number): Transducer {
  const { checkpoint } = fingerprints;
  const spanAt = (point: Point): Span =>
    new Span(Sketch.whole(point, machine.states), search(machine, "forward", point, 0, checkpoint).echelon);
  const generators = fingerprints.retry(() => {
    const splitter = new Splitter(fingerprints, spanAt);
    if (splitter.rank === machine.states) return undefined;
    return close(machine, { enlarge: (rows) => split(splitter, rows), checkpoint, maxTerms });
  });
  if (!generators) return machine;

  const divider = new Divider(generators, checkpoint);
  const express = (cells: Cells): Entry<Multiset>[] =>
    [...divider.divide(cells)!].map(([state, weight]) => ({ state, weight }));
  return new Transducer({
    ...machine.parts(),
    states: generators.length,
    initial: express(toCells(machine, machine.initial)),
    arcs: generators.flatMap((cells, from) =>
      Array.from(shifts(machine, cells), ([letter, shift]) =>
        express(shift).map(({ state, weight }) => ({ from, letter, to: state, weight })),
      ).flat(),
    ),
    final: generators.map((cells, state) => ({ state, weight: valueOf(machine, cells) })),
  });
}

/**
 * An equal transducer with the fewest states, which is the rank of its function. Some of its counts may be negative or
 * fractions. A machine that is minimal already comes back as it is.
 */
export function minimizeTransducer(transducer: Transducer, options: FingerprintOptions = {}): Transducer {
  if (!transducer.alphabet.hasClasses) return minimizeFinite(transducer, options);
  const instance = new GenericInstance(transducer);
  const generic = minimizeFinite(instance.machine, options);
  const minimal = generic.states < transducer.states ? instance.restore(generic) : transducer;
  // Real members need no more states than the whole machine, so this shows that it has the fewest.
  const isProved = !transducer.rules || minimizeFinite(sampleOf(transducer), options).states === generic.states;
  if (minimal && isProved) return minimal;
  return minimizeFinite(
    spelledOut(transducer, "to find the fewest states, each character needs its own arcs"),
    options,
  );
}

function minimizeFinite(transducer: Transducer, options: FingerprintOptions): Transducer {
  const [machine, restore] = separateHalves(transducer);
  const fingerprints = new Fingerprints(options);
  // Rows can grow exponentially in one direction and stay small in the other, so both orders get a growing allowance.
  for (let attempt = 0; ; attempt++) {
    const maxTerms = Math.min(MAX_ROW_TERMS, FIRST_ALLOWANCE * 8 ** (attempt >> 1));
    const reduceAndMirror = (given: Transducer): Transducer => mirror(reduceForward(given, fingerprints, maxTerms));
    const orient = attempt % 2 === 0 ? (given: Transducer): Transducer => given : mirror;
    try {
      const minimal = orient(reduceAndMirror(reduceAndMirror(orient(trim(machine)))));
      return minimal.states < machine.states ? restore(minimal) : transducer;
    } catch (error) {
      const wasLast = maxTerms === MAX_ROW_TERMS && attempt % 2 === 1;
      if (!(error instanceof RowTooLong) || wasLast) throw error;
    }
  }
}
