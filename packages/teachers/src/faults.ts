import { InputError, LimitError } from "@fstlearn/algebra";
import { isException, type Reply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { hideUrls } from "./secrets.js";

/** An input, quoted for a message. */
export const showInput = (input: string): string => quote(input, 200);

/** Words from a black box, such as an exception's message, as part of one line that is safe on a terminal. */
export const showText = (text: string): string => quote(hideUrls(text.trim().slice(0, 1000)), 300);

/** A reply, shortened for a message. */
export function showReply(answer: Reply): string {
  if (isException(answer)) return "an exception";
  if (typeof answer === "string") return showInput(answer);
  if (!answer?.length) return "no output";
  if (answer.length === 1) return showInput(answer[0]);
  return `[${answer.slice(0, 10).map(showInput).join(", ")}${answer.length > 10 ? `, … (${answer.length} outputs)` : ""}]`;
}

/** A channel broke down, which says nothing about the answer. The message continues "the black box …". */
export class Outage extends Error {
  override name = "Outage";

  constructor(
    message: string,
    /** Whether to wait before the next try, as for a server that may come back. */
    readonly needsPause = false,
    /** How long the black box asked to be left alone. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** The black box raised an exception on an input, or broke down on it at every try. */
export class QueryError extends InputError {
  override name = "QueryError";

  constructor(
    /** The input that has no answer. */
    readonly input: string,
    /** What happened, in words that continue "the black box …". */
    readonly what: string,
    /** A `crash` recurs on this input alone. An `outage` is of a server or the system, and any input would meet it. */
    readonly kind: "exception" | "crash" | "outage" | "bad-reply" = "bad-reply",
  ) {
    super(`on the input ${showInput(input)}, the black box ${what}`);
  }
}

/** The black box hung on an input. */
export class QueryTimeoutError extends LimitError {
  override name = "QueryTimeoutError";

  constructor(
    /** The input that has no answer. */
    readonly input: string,
    /** How long it was given. */
    readonly seconds: number,
  ) {
    super("query-timeout", `on the input ${showInput(input)}, the black box timed out: no answer in ${seconds} s`);
  }
}

/** The black box gave different answers to one input. */
export class InconsistencyError extends InputError {
  override name = "InconsistencyError";
  /** It casts doubt on every answer, and not only on this one. */
  readonly kind = "inconsistency";

  constructor(
    /** The input that was asked more than once. */
    readonly input: string,
    /** The answers, oldest first. */
    readonly answers: readonly Reply[],
  ) {
    const shown = answers.map(showReply).join(", then ");
    super(`the black box is inconsistent: on the input ${showInput(input)} it gave ${shown}`);
  }
}
