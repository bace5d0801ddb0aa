import { LimitError } from "@fstlearn/algebra";
import { isException, type Reply } from "@fstlearn/contracts";
import { showInput } from "./faults.js";

/** The largest answer, in about the bytes that it takes in memory or in transit. */
export const MAX_ANSWER_SIZE = 2 ** 25;

/** The most that the answers to one batch may take together. */
export const MAX_BATCH_SIZE = 2 ** 29;

const SIZE_OF_EMPTY_OUTPUT = 24;

/** About the bytes that a reply takes in memory. */
export function sizeOf(reply: Reply): number {
  if (typeof reply === "string") return reply.length;
  if (!reply || isException(reply)) return 0;
  return reply.reduce((size, output) => size + SIZE_OF_EMPTY_OUTPUT + output.length, 0);
}

/** The error for an answer above {@link MAX_ANSWER_SIZE}. */
export function answerTooLarge(input: string): LimitError {
  const limit = `${MAX_ANSWER_SIZE / 2 ** 20} MB`;
  const message = `the answer to the input ${showInput(input)} is larger than ${limit}`;
  return Object.assign(new LimitError("size", message), { input });
}

/** The error for answers above {@link MAX_BATCH_SIZE}. */
export function batchTooLarge(input: string): LimitError {
  const limit = `${MAX_BATCH_SIZE / 2 ** 20} MB`;
  return new LimitError("size", `the answers to one batch passed ${limit}, at the input ${showInput(input)}`);
}
