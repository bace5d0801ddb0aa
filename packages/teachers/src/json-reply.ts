import { InputError } from "@fstlearn/algebra";
import { checkAnswer, isException, type Reply } from "@fstlearn/contracts";
import { QueryError, showInput, showText } from "./faults.js";

const exactUtf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** What a black box wrote for `input`, as text. */
export function decodeOutput(input: string, bytes: Uint8Array): string {
  try {
    return exactUtf8.decode(bytes);
  } catch {
    throw new QueryError(input, "wrote bytes that are not UTF-8");
  }
}

/** Reads a JSON answer, or an exception written as `{"error": "…"}`. */
export function parseReply(input: string, json: string): Reply {
  let value: unknown;
  try {
    value = JSON.parse(json.charCodeAt(0) === 0xfeff ? json.slice(1) : json);
  } catch {
    throw new InputError(`the answer to the input ${showInput(input)} is not JSON: ${showText(json)}`);
  }
  return typeof value === "string" || isException(value) ? value : checkAnswer(input, value);
}
