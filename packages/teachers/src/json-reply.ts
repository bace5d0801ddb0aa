import { checkAnswer, isException, type Reply, type Thrown } from "@fstlearn/contracts";
import { InputError } from "@fstlearn/algebra";
import { Outage, QueryError, showInput, showText } from "./faults.js";
import type { Conceal } from "./secrets.js";
import { tellsOfOutage } from "./thrown.js";

const exactUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** What a black box wrote for `input`, as text. */
export function decodeOutput(input: string, bytes: Uint8Array): string {
  try {
    return exactUtf8.decode(bytes);
  } catch {
    throw new QueryError(input, "wrote bytes that are not UTF-8");
  }
}

/** The exception that another program reports in these words. Throws if they tell of an outage instead. */
export function reportedException(input: string, words: string, shown: string): Thrown {
  if (tellsOfOutage(words, input)) throw new Outage(`failed with ${showText(shown)}`, true);
  return { error: shown };
}

/** Reads a JSON answer, or an exception written as `{"error": "…"}`. */
export function parseReply(input: string, json: string, conceal: Conceal): Reply {
  let value: unknown;
  try {
    value = JSON.parse(json.charCodeAt(0) === 0xfeff ? json.slice(1) : json);
  } catch {
    throw new InputError(`the answer to the input ${showInput(input)} is not JSON: ${showText(conceal(json))}`);
  }
  if (typeof value === "string") return value;
  return isException(value) ? reportedException(input, value.error, conceal(value.error)) : checkAnswer(input, value);
}
