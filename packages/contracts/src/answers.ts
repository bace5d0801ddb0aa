import { InputError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";

/** What a black box says for one input: an output, several (a repeat counts twice), or none. */
export type Answer = string | readonly string[] | null | undefined;

/** An exception that a black box raised. */
export interface Thrown {
  /** Its message. */
  readonly error: string;
}

/** What a black box does with one input: it answers, or raises an exception. */
export type Reply = Answer | Thrown;

/** Whether a reply is an exception. */
export function isException(reply: unknown): reply is Thrown {
  return typeof reply === "object" && reply !== null && typeof (reply as { error?: unknown }).error === "string";
}

const sortedOutputs = (answer: Answer): readonly string[] =>
  typeof answer === "string" ? [answer] : (answer?.toSorted() ?? []);

/** Whether two replies are the same multiset of outputs, or both exceptions, whatever their messages. */
export function sameReply(left: Reply, right: Reply): boolean {
  if (left === right) return true;
  if (isException(left) || isException(right)) return isException(left) && isException(right);
  const [ours, theirs] = [sortedOutputs(left), sortedOutputs(right)];
  return ours.length === theirs.length && ours.every((output, i) => output === theirs[i]);
}

/** A black box threw, or returned something that is not an answer. */
export class AnswerError extends InputError {
  override name = "AnswerError";

  constructor(
    /** The input that it was asked. */
    readonly input: string,
    fault: string,
    options?: ErrorOptions,
  ) {
    super(`on the input ${quote(input, 200)}, the function ${fault}`, options);
  }
}

/** The input to blame, if an error says that a black box threw, crashed or hung on one, and may still answer others. */
export function unansweredInput(error: unknown): string | undefined {
  const { input, kind } = Object(error) as { input?: string; kind?: string };
  return kind === "outage" || kind === "inconsistency" ? undefined : input;
}

function kindOf(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  const kind = typeof value === "object" ? (value.constructor?.name ?? "Object") : typeof value;
  return `${/^[aeiou]/i.test(kind) ? "an" : "a"} ${kind}`;
}

/** Returns `value` if it is an {@link Answer}, and otherwise throws an {@link AnswerError}. */
export function checkAnswer(input: string, value: unknown): Answer {
  if (typeof value === "string" || value === null || value === undefined) return value;
  const wrong = Array.isArray(value) ? value.findIndex((item) => typeof item !== "string") : 0;
  if (wrong < 0) return value as string[];
  const kind = Array.isArray(value) ? `an array that holds ${kindOf(value[wrong])}` : kindOf(value);
  throw new AnswerError(input, `returned ${kind}; expected a string, an array of strings, null or undefined`);
}
