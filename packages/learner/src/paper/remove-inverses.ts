import { LimitError, type Limit } from "@fstlearn/algebra";
import { Automaton, compareAutomata, mapWeights, type Transducer } from "@fstlearn/automata";
import { Budget, type Limits } from "@fstlearn/contracts";
import { expressions, fromMultiset, toMultiset, type Expression } from "@fstlearn/expressions";
import type { Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import { AnswerCache } from "../cache.js";
import { TransducerLearner } from "../hankel/transducer-learner.js";

/** What {@link removeInverses} found. The first two outcomes are proved. */
export type InverseRemoval =
  | {
      readonly outcome: "removed";
      /** An equal machine with the fewest states. Some of its counts may be negative or fractions. */
      readonly model: Transducer;
    }
  | {
      readonly outcome: "impossible";
      /** An input whose value is no multiset of ordinary words. */
      readonly input: string;
      /** That value. */
      readonly value: Expression;
    }
  | {
      readonly outcome: "gave-up";
      /** Which limit was hit. */
      readonly limit: Limit;
      /** The same, as a sentence. */
      readonly reason: string;
    };

/** A transducer as the paper sees it: an automaton over string expressions. */
export function withExpressionWeights(machine: Automaton<Multiset>): Automaton<Expression> {
  return new Automaton(expressions, mapWeights(machine, fromMultiset));
}

/** Carries a word whose value needs an inverse out of the learner. */
class NoMultiset extends Error {
  constructor(readonly word: Word) {
    super("a value is no multiset");
  }
}

/** Every word, shortest first, made one at a time. */
function* wordsInOrder(letters: readonly Word[]): Generator<Word, never> {
  const words = [""];
  yield "";
  for (let next = 0; ; next++) for (const letter of letters) yield words[words.push(words[next] + letter) - 1];
}

/**
 * Finds a transducer without inverses that equals a machine over expressions, or an input that shows there is none. It
 * learns the machine, answering each query by simplifying. That ends if every value is a multiset. In case one is not,
 * each batch of queries also tries the next word in order, so one of the two comes out unless a limit is hit first.
 */
export async function removeInverses(machine: Automaton<Expression>, limits: Limits = {}): Promise<InverseRemoval> {
  const { alphabet } = machine;
  const budget = new Budget(limits);
  const inOrder = wordsInOrder(alphabet.letters);

  function valueOf(word: Word): Multiset {
    budget.checkpoint();
    const value = toMultiset(machine.evaluate(word));
    if (!value) throw new NoMultiset(word);
    return value;
  }

  const cache = new AnswerCache<Multiset>(
    { answer: (words) => [inOrder.next().value, ...words].map(valueOf).slice(1) },
    { budget },
  );
  const learner = new TransducerLearner(cache, { alphabet, shortcuts: false });
  try {
    for (;;) {
      const model = await learner.hypothesis();
      const comparison = compareAutomata(expressions, withExpressionWeights(model), machine, budget);
      if (comparison.verdict === "same") return { outcome: "removed", model };
      await learner.refine([comparison.differences[0].word]);
    }
  } catch (error) {
    if (error instanceof LimitError) return { outcome: "gave-up", limit: error.limit, reason: error.message };
    if (!(error instanceof NoMultiset)) throw error;
    return { outcome: "impossible", input: alphabet.format(error.word), value: machine.evaluate(error.word) };
  }
}
