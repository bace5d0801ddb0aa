import { LimitError } from "@fstlearn/algebra";
import {
  AnswerError,
  checkAnswer,
  isException,
  isPromise,
  sameReply,
  type Answer,
  type BlackBox,
  type Reply,
  type StringFunction,
  type Teacher,
} from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { quote, type Alphabet } from "@fstlearn/words";

const show = (reply: Reply): string =>
  isException(reply)
    ? "an exception"
    : `[${[reply ?? []]
        .flat()
        .sort()
        .map((output) => quote(output))
        .join(", ")}]`;

/** The black box that a function in this process is. */
export function boxOf(target: StringFunction | BlackBox): BlackBox {
  if (typeof target !== "function") return target;
  const fn = target;

  /** Calls it on one input at a time, and awaits it only when it returns a promise. */
  async function call<T>(
    inputs: readonly string[],
    onThrow: (input: string, cause: unknown) => T,
  ): Promise<(Answer | T)[]> {
    const replies: (Answer | T)[] = [];
    for (const input of inputs) {
      let value: unknown;
      try {
        value = fn(input);
        if (isPromise(value)) value = await value;
      } catch (cause) {
        replies.push(onThrow(input, cause));
        continue;
      }
      const answer = checkAnswer(input, value);
      // The function may use its array again.
      replies.push(typeof answer === "string" ? answer : answer && [...answer]);
    }
    return replies;
  }

  const reply = (inputs: readonly string[]): Promise<Reply[]> => call(inputs, (_, cause) => ({ error: String(cause) }));
  return {
    reply,
    ask: (inputs) =>
      call(inputs, (input, cause) => {
        throw new AnswerError(input, `threw ${quote(String(cause), 300)}`, { cause });
      }),
    async confirm(inputs, before) {
      const now = await reply(inputs);
      const at = now.findIndex((_, i) => !sameReply(before[i], now[i]));
      if (at >= 0)
        throw new AnswerError(inputs[at], `is inconsistent: it gave ${show(before[at])}, then ${show(now[at])}`);
    },
    survey: async (request) => (await import("@fstlearn/watch")).survey(fn, request),
  };
}

/** A reply as a multiset. An exception has no outputs, and keeps its message, so that `isException` still tells it. */
export function multisetOf(input: string, reply: Reply, maxOutputs: number): Multiset {
  if (typeof reply === "string") return multisets.term(reply);
  if (isException(reply)) return Object.assign([], { error: reply.error });
  const outputs = checkAnswer(input, reply) ?? [];
  if (outputs.length <= maxOutputs) return multisets.of(outputs as string[]);
  throw new LimitError("outputs", `the input ${quote(input, 60)} has more than ${maxOutputs} outputs`);
}

/** The reply that {@link multisetOf} was given. */
export const replyOf = (value: Multiset): Reply =>
  isException(value)
    ? { error: value.error }
    : value.flatMap(({ word, count }) => new Array<string>(count as number).fill(word));

/** The teacher that a string function or black box is. An answer with over `maxOutputs` outputs is a `LimitError`. */
export function teacherOf(
  target: StringFunction | BlackBox,
  alphabet: Pick<Alphabet, "format">,
  maxOutputs = Infinity,
): Teacher<Multiset> {
  const box = boxOf(target);
  return {
    async answer(words) {
      const inputs = words.map((word) => alphabet.format(word));
      return (await box.ask(inputs)).map((reply, i) => multisetOf(inputs[i], reply, maxOutputs));
    },
  };
}

/** Objects and array slots for each term, and two bytes a character at most. */
export const bytesOf = (value: Multiset): number => value.reduce((bytes, { word }) => bytes + 72 + 2 * word.length, 56);
