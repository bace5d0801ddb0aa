// Results go to standard output, and messages to standard error.
import { getSystemErrorMap } from "node:util";
import { InputError, LimitError, reworded } from "@fstlearn/algebra";
import { withoutPrivateUrls } from "./urls.js";

/** What the exit statuses mean. */
export const ExitStatus = { done: 0, different: 1, badInput: 2, gaveUp: 3 } as const;

/** Prints a result, as JSON or as lines of text. */
export function printResult(json: boolean | undefined, value: object, lines: readonly string[] = []): void {
  process.stdout.write((json ? [JSON.stringify(value)] : lines).map((line) => `${line}\n`).join(""));
}

/** Prints a message. */
export function notice(message: string): void {
  process.stderr.write(`fstlearn: ${withoutPrivateUrls(message, process.argv.slice(2))}\n`);
}

/** Whether an error is meant for the user, rather than a fault of this program. */
export const isExpected = (error: unknown): error is InputError | LimitError =>
  error instanceof InputError || error instanceof LimitError;

/** The error, with the way out at the end of its message if it is of this kind. */
export function advised(error: unknown, kind: new (...args: never[]) => InputError, advice: string): unknown {
  return error instanceof kind ? reworded(error, `${error.message}; ${advice}`) : error;
}

/** The error, with the place at the start of its message if it is meant for the user. */
export function located(error: unknown, place: string): unknown {
  return isExpected(error) ? reworded(error, `${place}: ${error.message}`) : error;
}

/** The system's refusal of an action, as an `InputError`. Any other error is returned as it is. */
export function refused(error: unknown, action: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new InputError(`cannot ${action}: ${reason}`, { cause: error }) : error;
}
