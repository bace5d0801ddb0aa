import { rationals, type Rational } from "@fstlearn/algebra";
import type { StepBudget } from "@fstlearn/contracts";
import type { Multiset, Term } from "@fstlearn/multiset";
import { commonPrefix, type Word } from "@fstlearn/words";
import type { SparseRow } from "../../automaton.js";

/** One term of an arc's weight, with the arc's target. */
export interface Step extends Term {
  /** The target state. */
  readonly to: number;
}

/** Two steps that are taken side by side, less what both write first. Their counts play no part. */
export type Pair = readonly [left: Step, right: Step];

/** Each term of a row as a step. */
export const stepsOf = (row: SparseRow<Multiset>): Step[] =>
  row.flatMap(({ state, weight }) => weight.map(({ word, count }) => ({ to: state, word, count })));

/** The steps with `prefix` written first. */
export const behind = (prefix: Word, steps: readonly Step[]): readonly Step[] =>
  prefix ? steps.map(({ to, word, count }) => ({ to, word: prefix + word, count })) : steps;

function indexOf(steps: readonly Step[], to: number, word: Word, count: Rational): number {
  for (let i = 0; i < steps.length; i++) {
    if (steps[i].to === to && steps[i].word === word && rationals.equals(steps[i].count, count)) return i;
  }
  return -1;
}

/** The steps with each occurrence of a pair turned into one step to `state`. The same array if there is none. */
export function substitute(steps: readonly Step[], [left, right]: Pair, state: number): readonly Step[] {
  let result = steps;
  for (const first of steps) {
    if (first.to !== left.to || !first.word.endsWith(left.word)) continue;
    const word = first.word.slice(0, first.word.length - left.word.length);
    const second = indexOf(result, right.to, word + right.word, first.count);
    if (second < 0) continue;
    result = result.with(result.indexOf(first), { to: state, word, count: first.count }).toSpliced(second, 1);
  }
  return result;
}

/** The pairs that occur in lists of steps to fewer than `states` states, most frequent first. */
export function frequentPairs(lists: readonly (readonly Step[])[], states: number, budget: StepBudget): Pair[] {
  const tally = new Map<number | string, { pair: Pair; times: number }>();
  for (const steps of lists) {
    budget.spend((steps.length * steps.length) >> 1);
    for (const left of steps) {
      for (const right of steps) {
        if (left.to >= right.to) continue;
        const { length } = commonPrefix(left.word, right.word);
        const u = left.word.slice(length);
        const v = right.word.slice(length);
        const targets = left.to * states + right.to;
        const key = u || v ? `${targets},${u.length},${u}${v}` : targets;
        const known = tally.get(key);
        if (known) known.times++;
        else
          tally.set(key, {
            pair: [
              { to: left.to, word: u, count: 1 },
              { to: right.to, word: v, count: 1 },
            ],
            times: 1,
          });
      }
    }
  }
  return [...tally.values()].sort((a, b) => b.times - a.times).map(({ pair }) => pair);
}
