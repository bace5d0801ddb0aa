import { LimitError } from "@fstlearn/algebra";
import {
  AnswerError,
  checkAnswer,
  type Answer,
  type Awaitable,
  type BlackBox,
  type StringFunction,
  type Teacher,
} from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { quote, type Alphabet } from "@fstlearn/words";

const isPromise = (value: unknown): value is Promise<unknown> =>
  typeof value === "object" && typeof (value as Promise<unknown> | null)?.then === "function";

/** Calls a function on one input at a time, and awaits it only when it returns a promise. */
async function askFunction<T>(
  fn: StringFunction,
  inputs: string[],
  read: (input: string, answer: unknown) => T,
): Promise<T[]> {
  const values: T[] = [];
  for (const input of inputs) {
    let answer: Awaitable<Answer>;
    try {
      answer = fn(input);
      if (isPromise(answer)) answer = await answer;
    } catch (cause) {
      throw new AnswerError(input, `threw ${quote(String(cause), 300)}`, { cause });
    }
    values.push(read(input, answer));
  }
  return values;
}

/** Asks a function again, and throws if one of its outputs has changed. */
export async function confirmFunction(
  fn: StringFunction,
  inputs: string[],
  answers: readonly string[][],
): Promise<void> {
  const show = (answer: Answer): string =>
    `[${[answer ?? []]
      .flat()
      .sort()
      .map((output) => quote(output))
      .join(", ")}]`;
  const again = await askFunction(fn, inputs, (input, answer) => show(checkAnswer(input, answer)));
  const changed = inputs.findIndex((_, i) => again[i] !== show(answers[i]));
  if (changed >= 0)
    throw new AnswerError(
      inputs[changed],
      `is inconsistent: it gave ${show(answers[changed])}, then ${again[changed]}`,
    );
}

/** The teacher that a string function or black box is. An answer with over `maxOutputs` outputs is a `LimitError`. */
export function teacherOf(
  target: StringFunction | BlackBox,
  alphabet: Alphabet,
  maxOutputs = Infinity,
): Teacher<Multiset> {
  function read(input: string, value: unknown): Multiset {
    const answer = checkAnswer(input, value) ?? [];
    if (typeof answer === "string") return multisets.term(answer);
    if (answer.length <= maxOutputs) return multisets.of(answer);
    throw new LimitError("outputs", `the input ${quote(input, 60)} has more than ${maxOutputs} outputs`);
  }

  return {
    async answer(words) {
      const inputs = words.map((word) => alphabet.format(word));
      if (typeof target === "function") return askFunction(target, inputs, read);
      return (await target.ask(inputs)).map((answer, i) => read(inputs[i], answer));
    },
  };
}
