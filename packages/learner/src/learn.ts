import { isSigned, removeSigns, Transducer, trim, type SignRemoval } from "@fstlearn/automata";
import type { Budget } from "@fstlearn/contracts";
import type { EquivalenceOracle, Learner } from "./contracts.js";
import { TransducerLearner } from "./hankel/transducer-learner.js";
import { runLearner, type Outcome } from "./loop.js";
import { checkOptions, type LearnOptions } from "./options.js";
import { SubsequentialLearner } from "./subsequential/index.js";
import { subjectOf, type Target } from "./targets.js";

/** As many states as the rank, and no signs if that can be had too. */
function smallest(hypothesis: Transducer, removal: SignRemoval, { checkpoint }: Budget): Transducer {
  if (removal.model.states === hypothesis.states) return removal.model;
  const { model } = removeSigns(hypothesis, { checkpoint, fewestStates: true });
  return model.states === hypothesis.states ? model : hypothesis;
}

/** No signs, at the price of some states. Where none could be removed, the machine that was learned from may do. */
function readable(hypothesis: Transducer, removal: SignRemoval, original: Transducer | undefined): Transducer {
  const trimmed = removal.outcome === "signed" && original && !isSigned(original) ? trim(original) : undefined;
  return trimmed && trimmed.states <= 1.5 * hypothesis.states + 2 ? trimmed : removal.model;
}

/**
 * Learns the smallest transducer of a string function, of a black box, or of another transducer. A function can only
 * be `tested`; a transducer is `proved`. At a limit the verdict is `gave-up`. Bad input throws an `InputError`.
 */
export async function learn(target: Target, options: LearnOptions = {}): Promise<Outcome<Transducer>> {
  checkOptions(options);
  const subject = subjectOf(target, options, reportProgress);
  const { alphabet, outputAlphabet, cache } = subject;
  const isSubsequential = options.algorithm === "subsequential";
  const Algorithm = isSubsequential ? SubsequentialLearner : TransducerLearner;
  const learner: Learner<Transducer> = new Algorithm(cache, { alphabet, outputAlphabet, seed: options.seed });

  function reportProgress(): void {
    if (!options.onProgress) return;
    const [{ rank, prefixes }, { membershipQueries, testQueries }] = [learner, cache];
    options.onProgress({
      rank,
      states: prefixes.length,
      membershipQueries,
      testQueries,
      testsLeft: subject.testsLeft(),
      secondsWaited: cache.budget.secondsWaited,
    });
  }

  const isBlackBox = !(target instanceof Transducer);
  const original = isBlackBox || options.alphabet !== undefined ? undefined : target;
  let result: Transducer | undefined;
  const oracle: EquivalenceOracle<Transducer> = async (hypothesis, landmarks) => {
    const assessment = await (options.oracle ?? subject.oracle)(hypothesis, landmarks);
    if (assessment.verdict === "refuted" || isSubsequential) return assessment;
    const removal = subject.unsign(hypothesis);
    // A black box never gives a negative count, so a word that has one refutes the hypothesis.
    if (isBlackBox && removal.outcome === "signed" && removal.counterexamples.length > 0) {
      return { verdict: "refuted", counterexamples: removal.counterexamples };
    }
    result = options.minimal ? smallest(hypothesis, removal, cache.budget) : readable(hypothesis, removal, original);
    return assessment;
  };

  const empty = new Transducer({ alphabet, outputAlphabet, states: 0, initial: [], arcs: [], final: [] });
  const outcome = await runLearner(learner, oracle, cache, empty);
  return { ...outcome, model: result ?? outcome.model };
}
