/** The caller's input is at fault, and the message names the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/**
 * Every limit at which work may stop. The first five are a budget's, and callers set them. `size` is any fixed bound on
 * an input, an answer or a construction, and `steps` any fixed bound on a search.
 */
export type Limit =
  | "states"
  | "time"
  | "queries"
  | "outputs"
  | "memory"
  | "interrupt"
  | "query-timeout"
  | "queue-timeout"
  | "size"
  | "steps";

/** The work would pass a stated limit. It says nothing about what the answer would have been. */
export class LimitError extends Error {
  /** The same for every limit, and for the subclasses. */
  override name = "LimitError";

  constructor(
    /** Which limit. */
    readonly limit: Limit,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Zero was inverted. */
export class DivisionByZeroError extends InputError {
  override name = "DivisionByZeroError";

  constructor(message = "division by zero") {
    super(message);
  }
}

/** The error with another message, such as one that adds the place or the way out. The original is its `cause`. */
export function reworded(cause: InputError | LimitError, message: string): InputError | LimitError {
  return cause instanceof LimitError
    ? new LimitError(cause.limit, message, { cause })
    : new InputError(message, { cause });
}
