import { LimitError } from "@fstlearn/algebra";
import type { Transducer } from "@fstlearn/automata";
import type { Clues, CodeCoverage } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import { counted, type Alphabet } from "@fstlearn/words";
import { ALGORITHMS } from "./algorithms.js";
import type { CachedBox } from "./cached-box.js";
import type { EquivalenceOracle } from "./contracts.js";
import type { Outcome } from "./loop.js";
import type { LearnOptions } from "./options.js";
import { run } from "./run.js";
import { transducerPredictor } from "./testing/predictions.js";
import { Tester } from "./testing/tester.js";

/** What is known of a black box's code, to guide its tests and to report with the verdict. */
export interface Guidance {
  /** What the code looks for. */
  readonly clues?: Clues;
  /** Those of the clues that deserve the most tests. */
  readonly favoured?: Clues;
  /** How much of it was reached, if it was watched. */
  readonly coverage?: CodeCoverage;
}

/** Learns from a black box, which can only be tested. The answers that its cache already holds count as tests. */
export async function learnBox(
  box: CachedBox,
  alphabet: Alphabet,
  guidance: Guidance | undefined,
  options: LearnOptions,
): Promise<Outcome<Transducer>> {
  const { cache } = box;
  const { seed, minimal, tests, examples, algorithm: name = "multiplicity" } = options;
  const { maxOutputs, maxStates, maxQueries } = cache.budget.limits;
  const setting = { cache, alphabet, seed, minimal };
  const algorithm = ALGORITHMS[name](setting);
  const tester = new Tester<Multiset, Transducer>(cache, {
    ...{ seed, tests, examples, ...guidance },
    predictorOf: (hypothesis, hasHeldUp) =>
      transducerPredictor(hasHeldUp ? algorithm.quickened(hypothesis) : hypothesis, maxOutputs),
    outputOf: (answer) => answer[0]?.word,
  });

  const test: EquivalenceOracle<Transducer> = async (hypothesis, landmarks) => {
    const assessment = await tester.assess(hypothesis, landmarks);
    if (assessment.verdict === "tested") {
      // These show each state, and each arc from it.
      const ends = [...landmarks.suffixes, ...alphabet.letters];
      await box.relyOn(["", ...landmarks.prefixes].flatMap((prefix) => ends.map((end) => prefix + end)));
      return { ...assessment, coverage: { ...assessment.coverage!, code: guidance?.coverage ?? null } };
    }
    if (assessment.verdict === "refuted") await box.confirm(assessment.counterexamples);
    // Two machines that first differ on n letters have over n states together, so trying would only waste the hypothesis.
    const states = (tester.changesAtLength ?? 0) - hypothesis.states;
    const limit = states >= maxStates ? "states" : states > 0 && algorithm.queriesFor(states) > maxQueries && "queries";
    if (!limit) return assessment;
    const most = limit === "states" ? counted(maxStates, "state") : `${maxQueries} queries`;
    throw new LimitError(limit, `counting so many symbols would pass the limit of ${most}`);
  };

  const oracle: EquivalenceOracle<Transducer> = async (hypothesis, landmarks) => {
    const assessment = await (options.oracle ?? test)(hypothesis, landmarks);
    const counterexamples = assessment.verdict === "refuted" ? [] : algorithm.impossibleWords(hypothesis);
    return counterexamples.length > 0 ? { verdict: "refuted", counterexamples } : assessment;
  };

  const outcome = await run(algorithm, setting, { oracle, testsLeft: () => tester.testsLeft }, options);
  return outcome.verdict === "gave-up" ? { ...outcome, changesAtLength: tester.changesAtLength } : outcome;
}
