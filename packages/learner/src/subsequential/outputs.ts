import { InputError, rationals } from "@fstlearn/algebra";
import type { Teacher } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import { quote, type Alphabet, type Word } from "@fstlearn/words";

/** The one output for a word, or `undefined` if it has none. */
export type Output = Word | undefined;

/** Gives the output of each word, in the same order. */
export type AskOutputs = (words: readonly Word[]) => Promise<Output[]>;

/** The target has an input with several outputs, so no subsequential transducer computes it. */
export class NotSubsequentialError extends InputError {
  override name = "NotSubsequentialError";

  constructor(
    /** That input. */
    readonly input: string,
    answer: Multiset,
  ) {
    const fault =
      answer.length > 1
        ? `${answer.length} different outputs`
        : `an output that counts ${rationals.format(answer[0].count)} times`;
    super(
      `the target is not subsequential: the input ${quote(input, 60)} has ${fault}; the default algorithm can learn such targets`,
    );
  }
}

/** The teacher as a partial function. */
export function singleOutputs(teacher: Teacher<Multiset>, alphabet: Alphabet): AskOutputs {
  return async (words) =>
    (await teacher.answer(words)).map((answer, i) => {
      if (answer.length === 0) return undefined;
      if (answer.length === 1 && answer[0].count === 1) return answer[0].word;
      throw new NotSubsequentialError(alphabet.format(words[i]), answer);
    });
}
