import type { StepBudget } from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { Transducer } from "../../transducer.js";
import { trim } from "../../constructions/trim.js";
import { behind, frequentPairs, stepsOf, substitute, type Pair, type Step } from "./steps.js";

/** A state is worth this many arcs. */
export const STATE_COST = 2;

const CANDIDATES_PER_STATE = 6;
const START = -1;

/** The steps on one letter from one state, or from {@link START}. */
interface Choice {
  readonly from: number;
  steps: readonly Step[];
}

/** What changes if a pair becomes a state. */
interface Plan {
  readonly pair: Pair;
  /** The choices that hold the pair, with their new steps. */
  readonly rewritten: ReadonlyMap<Choice, readonly Step[]>;
  /** The new state's choices and final weight. */
  readonly choices: Choice[];
  readonly final: Multiset;
  /** The targets of the pair that nothing leads to any more. */
  readonly unused: readonly number[];
}

/** A machine in which two targets that are often taken together can become one state, as in Re-Pair compression. */
class Factoring {
  private readonly start: Choice;
  /** By state and letter. */
  private readonly choices: Choice[][];
  private readonly final: Multiset[];
  /** For each state, at least the choices that lead to it. */
  private readonly users: Set<Choice>[];
  /** The pairs that have become states, under their first target. */
  private readonly known: [Pair, state: number][][];
  private readonly dropped = new Set<number>();

  constructor(
    private readonly original: Transducer,
    private readonly budget: StepBudget,
  ) {
    const { initial, alphabet, final } = original;
    this.start = { from: START, steps: stepsOf(initial) };
    this.choices = final.map((_, from) =>
      alphabet.letters.map((_, letter) => ({ from, steps: stepsOf(original.row(from, letter)) })),
    );
    this.final = [...final];
    this.users = final.map(() => new Set());
    this.known = final.map(() => []);
    this.register([this.start, ...this.choices.flat()]);
  }

  /** Makes states of the pairs that pay for themselves, and says whether there were any. */
  run(maxStates: number): boolean {
    const { states } = this.original;
    const lists = [this.start, ...this.choices.flat()].map(({ steps }) => steps);
    for (const pair of frequentPairs(lists, states, this.budget).slice(0, CANDIDATES_PER_STATE * states)) {
      if (pair.some(({ to }) => this.dropped.has(to))) continue;
      const plan = this.plan(pair, this.final.length - this.dropped.size < maxStates);
      if (plan && this.gainOf(plan) > 0) this.carryOut(plan);
    }
    return this.final.length > states;
  }

  build(): Transducer {
    const { alphabet, outputAlphabet } = this.original;
    const weightOf = ({ word, count }: Step): Multiset => multisets.term(word, count);
    const initial = this.start.steps.map((step) => ({ state: step.to, weight: weightOf(step) }));
    const arcs = this.choices.flatMap((choices) =>
      choices.flatMap(({ from, steps }, letter) =>
        steps.map((step) => ({ from, letter, to: step.to, weight: weightOf(step) })),
      ),
    );
    const final = this.final.map((weight, state) => ({ state, weight }));
    return trim(new Transducer({ alphabet, outputAlphabet, states: final.length, initial, arcs, final }));
  }

  private plan(pair: Pair, mayGrow: boolean): Plan | undefined {
    const [left, right] = pair;
    const state = this.final.length;
    const rewritten = new Map<Choice, readonly Step[]>();
    for (const choice of this.users[left.to]) {
      if (!this.users[right.to].has(choice)) continue;
      this.budget.spend(1 + (choice.steps.length >> 2));
      const steps = substitute(choice.steps, pair, state);
      if (steps !== choice.steps) rewritten.set(choice, steps);
    }
    const stepsAfter = (choice: Choice): readonly Step[] => rewritten.get(choice) ?? choice.steps;
    function isUsed(target: number, users: Iterable<Choice>, ignored: readonly number[]): boolean {
      for (const user of users) {
        if (!ignored.includes(user.from) && stepsAfter(user).some(({ to }) => to === target)) return true;
      }
      return false;
    }
    const both = [left.to, right.to];
    const bothStay = both.every((target) => isUsed(target, this.users[target], both));
    // If both targets stay, only the rewritten choices can pay for the new state.
    if (rewritten.size === 0 || (bothStay && (!mayGrow || rewritten.size <= STATE_COST))) return undefined;

    const choices = this.choices[left.to].map((choice, letter) => {
      const steps = behind(left.word, stepsAfter(choice)).concat(
        behind(right.word, stepsAfter(this.choices[right.to][letter])),
      );
      return { from: state, steps: substitute(this.shortened(steps), pair, state) };
    });
    const isFree = (target: number, _: number, set: readonly number[]): boolean =>
      !isUsed(target, choices, set) && !isUsed(target, this.users[target], set);
    const unused = [both, [left.to], [right.to]].find((set) => set.every(isFree)) ?? [];
    const final = pair.reduce(
      (sum, { to, word }) => multisets.addMultiple(sum, 1, word, this.final[to]),
      multisets.zero,
    );
    return mayGrow || unused.length > 0 ? { pair, rewritten, choices, final, unused } : undefined;
  }

  /** The steps, with the pairs that are states already replaced by those. */
  private shortened(steps: readonly Step[]): readonly Step[] {
    this.budget.spend(1 + steps.length);
    let shorter = steps;
    for (const { to } of steps) {
      for (const [pair, state] of this.known[to] ?? []) shorter = substitute(shorter, pair, state);
    }
    return shorter;
  }

  private gainOf({ rewritten, choices, final, unused }: Plan): number {
    const bulk = (own: readonly Choice[], ending: Multiset): number =>
      own.reduce((sum, choice) => sum + (rewritten.get(choice) ?? choice.steps).length, STATE_COST + ending.length);
    let gain = -bulk(choices, final);
    for (const [choice, steps] of rewritten) gain += choice.steps.length - steps.length;
    for (const state of unused) gain += bulk(this.choices[state], this.final[state]);
    return gain;
  }

  private carryOut({ pair, rewritten, choices, final, unused }: Plan): void {
    this.known[pair[0].to].push([pair, this.final.length]);
    this.choices.push(choices);
    this.final.push(final);
    this.users.push(new Set());
    for (const [choice, steps] of rewritten) choice.steps = steps;
    this.register([...choices, ...rewritten.keys()]);
    for (const state of unused) {
      this.dropped.add(state);
      for (const choice of this.choices[state]) choice.steps = [];
    }
  }

  private register(choices: readonly Choice[]): void {
    for (const choice of choices) for (const { to } of choice.steps) this.users[to].add(choice);
  }
}

/** One round of joining targets, which adds no state beyond `maxStates`. It returns `transducer` if nothing is gained. */
export function factorTargets(transducer: Transducer, maxStates: number, budget: StepBudget): Transducer {
  const factoring = new Factoring(transducer, budget);
  return factoring.run(maxStates) ? factoring.build() : transducer;
}
