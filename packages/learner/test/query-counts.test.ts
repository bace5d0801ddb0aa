import { compareAutomata, compareTransducers, minimizeAutomaton, minimizeTransducer } from "@fstlearn/automata";
import { expressions } from "@fstlearn/expressions";
import { randomTransducer } from "../../automata/test/machines.js";
import { divisionRings, randomAutomaton } from "../../automata/test/weighted.js";
import {
  AnswerCache,
  AutomatonLearner,
  removeInverses,
  TransducerLearner,
  withExpressionWeights,
} from "../src/index.js";

const seeds = (count) => Array.from({ length: count }, (_, i) => i + 1);

/**
 * The paper's O((|Σ| + log m) r²) with its constants. The table has (|Σ| + 1) r² entries, and γ has r. With k states, a
 * pivot takes the counterexample itself and a binary search that asks k words at each step, for k = 0, …, r − 1.
 */
const membershipBound = (r, letters, m) =>
  (letters + 1) * r * r + 2 * r + ((Math.ceil(Math.log2(m + 1)) + 1) * r * (r + 1)) / 2;

/** Shortcuts and removing inverses ask more, by no proved bound. This is the factor that docs/paper.md states. */
const WITH_EXTRAS = 2;

/**
 * Runs the paper's loop against an exact teacher. Given `padding`, the teacher prefers a long counterexample to the
 * shortest, so that the bound's log m is put to the test.
 */
async function learnCounting(target, makeLearner, compare, padding) {
  const cache = new AnswerCache({ answer: (words) => words.map((word) => target.evaluate(word)) });
  const learner = makeLearner(cache);
  let [counterexamples, longest] = [0, 0];
  for (;;) {
    const model = await learner.hypothesis();
    const shortest = compare(model, target).differences?.[0].word;
    if (shortest === undefined) {
      const queries = cache.size;
      return { model, counterexamples, queries, bound: membershipBound(model.states, target.alphabet.size, longest) };
    }
    const isWrongOn = (word) => !target.semiring.equals(model.evaluate(word), target.evaluate(word));
    const word = [padding + shortest, shortest].find(isWrongOn);
    [counterexamples, longest] = [counterexamples + 1, Math.max(longest, word.length)];
    await learner.refine([word]);
  }
}

function expectWithinBounds({ model, counterexamples, queries, bound }, rank, factor = 1) {
  expect(model.states).toBe(rank);
  expect(counterexamples).toBeLessThanOrEqual(rank);
  expect(queries).toBeLessThanOrEqual(factor * bound);
}

const learnOver = (ring, target, padding = "", shortcuts = false) =>
  learnCounting(
    target,
    (cache) => new AutomatonLearner(cache, { ring, alphabet: target.alphabet, shortcuts }),
    (a, b) => compareAutomata(ring, a, b),
    padding,
  );

test.each(divisionRings.map((instance) => [instance.ring.name, instance]))(
  "random automata over %s",
  async (_, instance) => {
    const { ring } = instance;
    let states = 0;
    for (const seed of seeds(12)) {
      const target = randomAutomaton(instance, seed, {
        states: 1 + (seed % 6),
        letters: seed % 3 ? "ab" : "abc",
        percent: 70,
      });
      const padding = seed % 2 ? "" : "abbab".repeat(3);
      const rank = minimizeAutomaton(ring, target).states;
      const result = await learnOver(ring, target, padding);
      expectWithinBounds(result, rank);
      expectWithinBounds(await learnOver(ring, target, padding, true), rank, WITH_EXTRAS);
      states += result.model.states;
    }
    expect(states).toBeGreaterThan(12);
  },
);

test.each([true, false])("random transducers, with every query counted, and shortcuts: %s", async (shortcuts) => {
  for (const seed of seeds(33)) {
    const target = randomTransducer(seed, { states: seed > 30 ? 16 : 2 + (seed % 6) });
    const makeLearner = (cache) => new TransducerLearner(cache, { alphabet: target.alphabet, shortcuts });
    const result = await learnCounting(target, makeLearner, compareTransducers, seed % 2 ? "" : "abba");
    expectWithinBounds(result, minimizeTransducer(target).states, WITH_EXTRAS);
  }
});

test("random transducers over string expressions, as the paper has it; the inverses then come out again", async () => {
  for (const seed of seeds(4)) {
    const target = randomTransducer(seed, { states: 3 });
    const result = await learnOver(expressions, withExpressionWeights(target));
    expectWithinBounds(result, minimizeTransducer(target).states);
    const { model } = await removeInverses(result.model);
    expect([model.states, compareTransducers(model, target).verdict]).toEqual([result.model.states, "same"]);
  }
});
