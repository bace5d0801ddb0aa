import { InputError, LimitError } from "@fstlearn/algebra";
import { isDeterministic, type SparseRow, type Transducer } from "@fstlearn/automata";
import type { Interruptible } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import { commonPrefix, type Word } from "@fstlearn/words";
import type { EquivalenceOracle } from "../contracts.js";

/** Options of {@link deterministicOracle}. */
export interface DeterministicOracleOptions extends Interruptible {
  /** The most counterexamples in one reply. The default is one. */
  readonly maxCounterexamples?: number;
}

/** Where a word takes both machines, −1 if nowhere, and what each has written beyond the other. */
interface Visit {
  readonly word: Word;
  readonly left: number;
  readonly right: number;
  readonly leftLead: Word;
  readonly rightLead: Word;
}

/** A visit takes about 200 bytes, so this many stay within Node's default heap. */
const MAX_VISITS = 4_000_000;

const arcs = (machine: Transducer, state: number, letter: number): SparseRow<Multiset> =>
  state < 0 ? [] : machine.row(state, letter);

function advance(from: Visit, letter: Word, [left]: SparseRow<Multiset>, [right]: SparseRow<Multiset>): Visit {
  // Once one machine has stopped, what the other writes no longer matters.
  const leftLead = left && right ? from.leftLead + left.weight[0].word : "";
  const rightLead = left && right ? from.rightLead + right.weight[0].word : "";
  const shared = commonPrefix(leftLead, rightLead).length;
  return {
    word: from.word + letter,
    left: left?.state ?? -1,
    right: right?.state ?? -1,
    leftLead: leftLead.slice(shared),
    rightLead: rightLead.slice(shared),
  };
}

/**
 * Words on which two deterministic machines differ, a shortest first. Any suffix evens out at most one pair of leads, so
 * it is enough to visit each pair of states with two.
 */
function differences(left: Transducer, right: Transducer, options: DeterministicOracleOptions): Word[] {
  const { maxCounterexamples = 1, checkpoint } = options;
  const output = (machine: Transducer, state: number, lead: Word): Word | undefined =>
    machine.final[state]?.length ? lead + machine.final[state][0].word : undefined;
  const seen = new Map<number, Visit | "twice">();
  const queue: Visit[] = [];
  const found: Word[] = [];

  function enqueue(visit: Visit): void {
    const pair = (visit.left + 1) * (right.states + 1) + visit.right + 1;
    const first = seen.get(pair);
    if (first === "twice" || (first?.leftLead === visit.leftLead && first.rightLead === visit.rightLead)) return;
    seen.set(pair, first ? "twice" : visit);
    if (queue.push(visit) > MAX_VISITS) throw new LimitError("memory", "the machines are too large to compare");
  }

  enqueue(advance({ word: "", left: 0, right: 0, leftLead: "", rightLead: "" }, "", left.initial, right.initial));
  // After the first difference, more are worth only a pass's worth of work.
  for (let at = 0, end = Infinity; at < Math.min(end, queue.length) && found.length < maxCounterexamples; at++) {
    const visit = queue[at];
    checkpoint?.();
    if (output(left, visit.left, visit.leftLead) !== output(right, visit.right, visit.rightLead)) {
      if (found.push(visit.word) === 1) end = at + left.states + right.states;
      continue;
    }
    left.alphabet.letters.forEach((letter, i) =>
      enqueue(advance(visit, letter, arcs(left, visit.left, i), arcs(right, visit.right, i))),
    );
  }
  return found;
}

/** An exact teacher for a deterministic target and deterministic hypotheses over its alphabets, by a product search. */
export function deterministicOracle(
  target: Transducer,
  options: DeterministicOracleOptions = {},
): EquivalenceOracle<Transducer> {
  if (!isDeterministic(target)) throw new InputError("the target is not deterministic");
  return (hypothesis) => {
    if (!isDeterministic(hypothesis)) throw new InputError("the hypothesis is not deterministic");
    const counterexamples = differences(hypothesis, target, options);
    return counterexamples.length === 0 ? { verdict: "proved" } : { verdict: "refuted", counterexamples };
  };
}
