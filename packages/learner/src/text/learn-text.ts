import { LimitError, seededRandom } from "@fstlearn/algebra";
import type { Transducer } from "@fstlearn/automata";
import { lettersOf, NO_CLUES } from "@fstlearn/inputs";
import { Alphabet, CharSet, type Word } from "@fstlearn/words";
import { ALGORITHMS, type Algorithm } from "../algorithms.js";
import type { CachedBox } from "../cached-box.js";
import type { Assessment } from "../contracts.js";
import type { Outcome } from "../loop.js";
import type { LearnOptions } from "../options.js";
import { run, withProgress } from "../run.js";
import { boxOracle, type Guidance } from "../testing/box-oracle.js";
import { transducerPredictor } from "../testing/predictions.js";
import { Core } from "./core.js";
import { unsettledByNormalization } from "./normalization.js";
import { mixtures } from "./probes.js";
import { Scope } from "./set-aside.js";
import { likelyCharacters } from "./sweep.js";
import { TextLearner } from "./text-learner.js";

/**
 * The shares of the default number of tests that each stage gets. Answers are kept, so the final machine passes all
 * three. A machine with more states takes long to extend, so it is tested in full first, and can then stand by itself.
 */
const SHARES = { first: 0.3, likely: 0.1, whole: 0.6, mixtures: 0.1, fullFromStates: 12 };
/** A black box that takes milliseconds gets this share of them, which keeps a small machine to about a minute. */
const SHARE_IF_SLOW = 1 / 20;
/** The mixtures in a round of tests, unless a number of tests is given. */
const MIXTURES = 10_000;
/** A class without ASCII starts from so many letters. With one, an output could move to the arc before it. */
const LEAST_LETTERS = 2;

/** The letters to start from: ASCII, as far as it is wanted. */
function firstLetters(characters: CharSet): Alphabet {
  const ascii = Alphabet.ascii().symbols.filter((symbol) => characters.has(symbol.codePointAt(0)!));
  const others =
    ascii.length < LEAST_LETTERS ? lettersOf(Alphabet.ofClasses([characters])).plain.slice(0, LEAST_LETTERS) : [];
  return Alphabet.ofCharacters([...ascii, ...others].join(""));
}

/**
 * Learns over a set of characters of any size: first over ASCII, and then over the rest. If a limit is hit in between, the
 * machine for ASCII is the result, with the rest set aside. The rest may take `shareOfTime` of the time that is left.
 */
export async function learnText(
  box: CachedBox,
  characters: CharSet,
  guidance: Guidance | undefined,
  options: LearnOptions,
  shareOfTime: number,
): Promise<Outcome<Transducer>> {
  const { cache } = box;
  const { seed = 1, minimal, tests, examples = [], algorithm: name = "multiplicity" } = options;
  const letters = firstLetters(characters);
  const start = (alphabet: Alphabet): Algorithm => ALGORITHMS[name]({ cache, alphabet, seed, minimal });
  const scaled = (share: number): number => share * (box.isSlow ? SHARE_IF_SLOW : 1);
  const lessons: Word[] = [];

  const algorithm = start(letters);
  const first = boxOracle(box, guidance, options, {
    algorithm: () => algorithm,
    share: ({ states }) => scaled(states < SHARES.fullFromStates ? SHARES.first : 1),
  });
  let hypothesis!: Transducer;
  const oracle: typeof first.oracle = async (machine, landmarks) => {
    const assessment = await first.oracle((hypothesis = machine), landmarks);
    if (assessment.verdict === "refuted") lessons.push(...assessment.counterexamples);
    return assessment;
  };
  const floor = first.explain(await run(algorithm, { cache, alphabet: letters }, { ...first, oracle }, options));
  if (floor.verdict !== "tested") return floor;

  const { needles, patterns, entries, inputs } = guidance?.clues ?? NO_CLUES;
  const likely = likelyCharacters([
    ...examples,
    ...needles,
    ...patterns.map(({ source }) => source),
    ...inputs,
    ...entries,
  ]);
  const scope = new Scope(characters, letters.characters);
  const core = new Core(cache, algorithm, start, letters, lessons, hypothesis);
  const learner = new TextLearner(box, core, scope, likely);
  const random = seededRandom(seed);
  const stage = (isWhole: boolean): ReturnType<typeof boxOracle> =>
    boxOracle(box, guidance, isWhole || !tests ? options : { ...options, tests: Math.ceil(tests * SHARES.likely) }, {
      algorithm: () => core.algorithm,
      alphabet: Alphabet.ofClasses([characters]),
      share: () => scaled(isWhole ? SHARES.whole : SHARES.likely),
      firstTests: ({ alphabet }, landmarks) =>
        mixtures(
          alphabet,
          landmarks,
          Math.ceil(tests ? tests * SHARES.mixtures : scaled(isWhole ? MIXTURES : MIXTURES / 4)),
          random,
        ),
      isSettled: (word, answer) =>
        !isWhole || learner.hasPassed(answer) || (learner.base === hypothesis && floorAnswers.has(answer)),
    });
  const floorAnswers = new Set(
    Array.from(cache.entries()).flatMap(([word, answer]) => (letters.tryParse(word) === undefined ? [] : [answer])),
  );
  const stages = [stage(false), stage(true)];
  let { equivalenceQueries, model } = floor;
  const statistics = (): object => ({
    membershipQueries: cache.membershipQueries,
    testQueries: cache.testQueries,
    equivalenceQueries,
  });

  async function extend(): Promise<Outcome<Transducer>> {
    scope.remove(await unsettledByNormalization((texts) => cache.test(texts), characters), "normalization");
    for (let all = false; ;) {
      const { machine, isWhole } = await learner.hypothesis(all);
      const { prefixes, suffixes, rank } = core.algorithm.learner;
      equivalenceQueries++;
      model = machine;
      const assessment: Assessment = await stages[Number(isWhole)].oracle(machine, {
        prefixes,
        suffixes,
        rank,
        letters: core.alphabet,
      });
      all = isWhole || assessment.verdict !== "refuted";
      if (assessment.verdict === "refuted") await learner.refine(assessment.counterexamples);
      else if (isWhole && assessment.verdict === "tested") {
        const coverage = { ...assessment.coverage!, characters: learner.coverage() };
        const setAside = scope.setAside.length > 0 ? { setAside: scope.setAside } : {};
        return {
          ...floor,
          ...statistics(),
          ...setAside,
          coverage,
          rank,
          model: core.algorithm.finish(machine),
        } as Outcome<Transducer>;
      }
    }
  }

  box.toleratesFailuresBeyond(letters);
  try {
    return await withProgress(
      cache,
      () => core.algorithm.learner,
      () => stages[1].testsLeft(),
      options,
      () => cache.budget.withinShare(shareOfTime, extend),
    );
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const { agrees } = transducerPredictor(floor.model, cache.budget.limits.maxOutputs);
    const floorHolds = lessons.every((word) => letters.tryParse(word) === undefined || agrees(word, cache.peek(word)!));
    const { limit, message: reason } = error;
    if (!floorHolds || limit === "interrupt")
      return { ...floor, ...statistics(), verdict: "gave-up", limit, reason, model };
    const setAside = [{ characters: characters.minus(letters.characters), reason: "limit" as const }];
    return { ...floor, ...statistics(), setAside, stoppedBy: { limit, reason } };
  } finally {
    box.toleratesFailuresBeyond(undefined);
  }
}
