import { rationals } from "@fstlearn/algebra";
import { Exhausted, type StepBudget } from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { commonPrefix, firstLetter, type Word } from "@fstlearn/words";
import type { SparseRow } from "../automaton.js";
import type { Transducer } from "../transducer.js";
import { costOf } from "./cost.js";
import type { LazyTransducer, Move } from "./explore.js";

/** A combination of a machine's states: what is left to do after some input. */
export type Residual = SparseRow<Multiset>;

/** A row of more terms would take megabytes to name, and its successors would be larger still. */
const MAX_TERMS = 100_000;

/** Text that is the same for two rows exactly when they are equal. */
export function keyOf(row: Residual): string {
  let key = "";
  for (const { state, weight } of row) {
    for (const { word, count } of weight) key += `${state},${rationals.format(count)},${word.length},${word}`;
  }
  return key;
}

const after = (prefix: Word, row: Residual): Residual =>
  row
    .map(({ state, weight }) => ({ state, weight: multisets.after(prefix, weight) }))
    .filter(({ weight }) => weight.length > 0);

const wordsOf = (row: Residual): Word[] => row.flatMap(({ weight }) => weight.map(({ word }) => word));

/** A row as one move, which writes all that its words have in common. */
export function onward(row: Residual): Move<Residual>[] {
  if (row.length === 0) return [];
  const prefix = wordsOf(row).reduce(commonPrefix);
  return [[prefix ? after(prefix, row) : row, multisets.term(prefix)]];
}

/** A row as several moves, one for each way in which its words can begin. These share no output, so none cancels. */
export function branches(row: Residual): Move<Residual>[] {
  const moves = onward(row);
  const finished: Move<Residual>[] = [];
  for (const [rest, written] of moves) {
    const words = wordsOf(rest);
    if (words.includes("")) finished.push([rest, written]);
    else {
      for (const letter of new Set(words.map(firstLetter))) {
        const [[branch, [{ word }]]] = onward(after(letter, rest));
        moves.push([branch, multisets.term(written[0].word + letter + word)]);
      }
    }
  }
  return finished;
}

/** `row · μ(letter)`, paid for in advance, as the number of terms can double with each letter. */
export function paidStep(transducer: Transducer, row: Residual, letter: number, budget: StepBudget): Residual {
  let terms = 0;
  for (const { state, weight } of row) {
    const cost = costOf(weight);
    for (const arc of transducer.row(state, letter)) {
      terms += weight.length * arc.weight.length;
      budget.spend(cost * arc.weight.length);
    }
  }
  if (terms > MAX_TERMS) throw new Exhausted("outputs", `one arc would have more than ${MAX_TERMS} outputs`);
  return transducer.step(row, letter);
}

/** The subset construction with delayed outputs: an equal machine whose states are rows, cut into moves by `cut`. */
export function residualMachine(
  transducer: Transducer,
  cut: (row: Residual) => Move<Residual>[],
  budget: StepBudget,
): LazyTransducer<Residual> {
  return {
    initial: cut(transducer.initial),
    key: keyOf,
    letters: (row) => transducer.lettersAfter(row),
    next: (row, letter) => cut(paidStep(transducer, row, letter, budget)),
    final: (row) => transducer.finish(row),
  };
}

/** A shortest input word whose value, less a beginning that all its outputs share, passes `test`. It need not end. */
export function findValue(
  transducer: Transducer,
  test: (value: Multiset) => boolean,
  budget: StepBudget,
): Word | undefined {
  const found = new Map<string, [row: Residual, input: Word]>();
  function reach(whole: Residual, input: Word): void {
    for (const [row] of onward(whole)) {
      const key = keyOf(row);
      if (!found.has(key)) found.set(key, [row, input]);
    }
  }
  reach(transducer.initial, "");
  for (const [row, input] of found.values()) {
    if (test(transducer.finish(row))) return input;
    for (const letter of transducer.lettersAfter(row)) {
      reach(paidStep(transducer, row, letter, budget), input + transducer.alphabet.letters[letter]);
    }
  }
  return undefined;
}
