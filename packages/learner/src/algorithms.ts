// The two ways to learn a transducer. Each knows its own costs, and how to finish its machines.
import {
  isDeterministic,
  isSigned,
  maxUnsignedStates,
  removeSigns,
  trim,
  type SignRemoval,
  type Transducer,
} from "@fstlearn/automata";
import type { Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import type { AnswerCache } from "./cache.js";
import type { EquivalenceOracle, Learner } from "./contracts.js";
import { TransducerLearner } from "./hankel/transducer-learner.js";
import type { LearnOptions } from "./options.js";
import { deterministicOracle, SubsequentialLearner } from "./subsequential/index.js";
import { dividingSolver, matchingSolver, type SolverMaker } from "./text/solvers.js";

/** What a run learns over. */
export interface Setting extends Pick<LearnOptions, "seed" | "minimal"> {
  readonly cache: AnswerCache<Multiset>;
  readonly alphabet: Alphabet;
  readonly outputAlphabet?: Alphabet;
}

/** An algorithm, started on one target. */
export interface Algorithm {
  readonly learner: Learner<Transducer>;
  /** Finds the arcs of a character that is not a letter. */
  readonly solverOf: SolverMaker;
  /** About the fewest queries that a machine of this size takes. */
  queriesFor(states: number): number;
  /** An exact oracle for this target that is quicker than the general one, if there is one. */
  quickOracle(target: Transducer, maxCounterexamples: number): EquivalenceOracle<Transducer> | undefined;
  /** An equal machine that runs as fast as can be had. */
  quickened(hypothesis: Transducer): Transducer;
  /** Words to which the hypothesis gives a count that no black box could. */
  impossibleWords(hypothesis: Transducer): readonly Word[];
  /** The machine to hand over. `original` is a machine that is known to be equal. */
  finish(hypothesis: Transducer, original?: Transducer): Transducer;
}

function multiplicity(setting: Setting): Algorithm {
  const { checkpoint } = setting.cache.budget;
  const removals = new WeakMap<Transducer, SignRemoval>();
  const unsigned = (hypothesis: Transducer): SignRemoval =>
    removals.get(hypothesis) ?? removals.set(hypothesis, removeSigns(hypothesis, { checkpoint })).get(hypothesis)!;

  /** As many states as the rank, and no signs if that can be had too. */
  function smallest(hypothesis: Transducer): Transducer {
    if (unsigned(hypothesis).model.states === hypothesis.states) return unsigned(hypothesis).model;
    const { model } = removeSigns(hypothesis, { checkpoint, fewestStates: true });
    return model.states === hypothesis.states ? model : hypothesis;
  }

  /** No signs, at the price of some states. Where none could be removed, the machine that was learned from may do. */
  function readable(hypothesis: Transducer, original?: Transducer): Transducer {
    const { outcome, model } = unsigned(hypothesis);
    const trimmed = outcome === "signed" && original && !isSigned(original) ? trim(original) : undefined;
    return trimmed && trimmed.states <= maxUnsignedStates(hypothesis.states) ? trimmed : model;
  }

  return {
    learner: new TransducerLearner(setting.cache, setting),
    solverOf: dividingSolver,
    queriesFor: (states) => (setting.alphabet.size + 1) * states ** 2,
    quickOracle: () => undefined,
    quickened: (hypothesis) => unsigned(hypothesis).model,
    impossibleWords(hypothesis) {
      const removal = unsigned(hypothesis);
      return removal.outcome === "signed" ? removal.counterexamples : [];
    },
    finish: setting.minimal ? smallest : readable,
  };
}

function subsequential(setting: Setting): Algorithm {
  const { checkpoint } = setting.cache.budget;
  return {
    learner: new SubsequentialLearner(setting.cache, setting),
    solverOf: matchingSolver,
    queriesFor: (states) => setting.alphabet.size * states,
    quickOracle: (target, maxCounterexamples) =>
      isDeterministic(target) ? deterministicOracle(target, { maxCounterexamples, checkpoint }) : undefined,
    quickened: (hypothesis) => hypothesis,
    impossibleWords: () => [],
    finish: (hypothesis) => hypothesis,
  };
}

/** Starts each algorithm, by its name. */
export const ALGORITHMS = { multiplicity, subsequential };
