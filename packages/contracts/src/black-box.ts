import type { Word } from "@fstlearn/words";
import type { Answer } from "./answers.js";

/** A value now or later. */
export type Awaitable<T> = T | Promise<T>;

/** A string function to learn. */
export type StringFunction = (input: string) => Awaitable<Answer>;

/** A string function that takes its inputs in batches. */
export interface BlackBox {
  /** The answer to each input, in the same order. */
  ask(inputs: readonly string[]): Awaitable<readonly Answer[]>;
  /** Asks again, and throws if an answer has changed. Counterexamples pass through it before they become states. */
  confirm?(inputs: readonly string[], answers: readonly Answer[]): Awaitable<void>;
}

/** Answers membership queries about a function from words to `T`. */
export interface Teacher<T> {
  /** The value of each word, in the same order. */
  answer(words: readonly Word[]): Awaitable<readonly T[]>;
}
