import type { StepBudget } from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { commonPrefix, type Word } from "@fstlearn/words";
import type { Entry, SparseRow } from "../../automaton.js";
import { Transducer } from "../../transducer.js";
import { isSingle } from "../properties.js";
import { support } from "../support.js";
import { findValue } from "../../constructions/residuals.js";

/** Inputs that prove that no deterministic transducer computes a function. */
export type Obstacle =
  | {
      /** `input` has several outputs, or one whose count is not 1. */
      readonly outcome: "ambiguous";
      readonly input: string;
    }
  | {
      /**
       * The inputs `prefix`, `loop` repeated, and either ending have outputs that part ever further from their ends as
       * the repeats grow. So what to write depends on input that lies arbitrarily far ahead.
       */
      readonly outcome: "lookahead";
      readonly prefix: string;
      readonly loop: string;
      readonly endings: readonly [string, string];
    };

/** Where two paths on `input` end, and what a search notes about them. */
interface Paths<Note> {
  readonly left: number;
  readonly right: number;
  readonly note: Note;
  readonly input: Word;
  readonly before?: Paths<Note>;
}

/** Each distinct pair of ends and note, breadth-first. The machine must be trim and unsigned. */
function* pairsOfPaths<Note extends boolean | readonly Word[]>(
  machine: Transducer,
  start: Note,
  update: (note: Note, left: Entry<Multiset>, right: Entry<Multiset>) => Note,
  budget: StepBudget,
): Generator<Paths<Note>> {
  const found = new Map<string, Paths<Note>>();
  function extend(lefts: SparseRow<Multiset>, rights: SparseRow<Multiset>, input: Word, before?: Paths<Note>): void {
    for (const left of lefts) {
      for (const right of rights) {
        const note = update(before?.note ?? start, left, right);
        const key = `${left.state},${right.state},${JSON.stringify(note)}`;
        budget.spend(1 + (key.length >> 5));
        if (!found.has(key)) found.set(key, { left: left.state, right: right.state, note, input, before });
      }
    }
  }
  extend(machine.initial, machine.initial, "");
  for (const paths of found.values()) {
    yield paths;
    const { left, right, input } = paths;
    for (const letter of machine.lettersFrom(left)) {
      extend(machine.row(left, letter), machine.row(right, letter), input + machine.alphabet.letters[letter], paths);
    }
  }
}

/** A shortest input with two paths. Repeats count, so that is the same as two outputs. */
export function findAmbiguity(transducer: Transducer, budget: StepBudget): Obstacle | undefined {
  const { alphabet, final } = transducer;
  const haveParted = (parted: boolean, left: Entry<Multiset>, right: Entry<Multiset>): boolean =>
    parted || left.state !== right.state || !isSingle(left.weight);
  for (const { left, right, note: parted, input } of pairsOfPaths(transducer, false, haveParted, budget)) {
    if (final[left].length > 0 && final[right].length > 0 && (parted || !isSingle(final[left]))) {
      return { outcome: "ambiguous", input: alphabet.format(input) };
    }
  }
  return undefined;
}

/** As {@link findAmbiguity}, for a signed machine. It takes all paths together, so it need not end. */
export function findAmbiguousResidual(transducer: Transducer, budget: StepBudget): Obstacle | undefined {
  const word = findValue(transducer, (value) => !isSingle(value), budget);
  return word === undefined ? word : { outcome: "ambiguous", input: transducer.alphabet.format(word) };
}

function shortestEnding(transducer: Transducer, state: number): string {
  const [{ word }] = support(new Transducer({ ...transducer.parts(), initial: [{ state, weight: multisets.one }] }));
  return transducer.alphabet.format(word);
}

/**
 * Two loops on the same input that change the delay between two paths, against Choffrut's twinning property. Roots are
 * unique in the free group, so each further turn gives a new delay.
 */
export function findLookahead(transducer: Transducer, budget: StepBudget): Obstacle | undefined {
  const { alphabet } = transducer;
  function delayAfter(delay: readonly Word[], left: Entry<Multiset>, right: Entry<Multiset>): readonly Word[] {
    const [u, v] = [delay[0] + left.weight[0].word, delay[1] + right.weight[0].word];
    const { length } = commonPrefix(u, v);
    return [u.slice(length), v.slice(length)];
  }
  for (const paths of pairsOfPaths(transducer, ["", ""], delayAfter, budget)) {
    budget.spend(paths.input.length >> 3);
    let earlier = paths.before;
    while (earlier && (earlier.left !== paths.left || earlier.right !== paths.right)) earlier = earlier.before;
    if (!earlier) continue;
    return {
      outcome: "lookahead",
      prefix: alphabet.format(earlier.input),
      loop: alphabet.format(paths.input.slice(earlier.input.length)),
      endings: [shortestEnding(transducer, paths.left), shortestEnding(transducer, paths.right)],
    };
  }
  return undefined;
}
