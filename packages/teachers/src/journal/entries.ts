import { writeFileSync } from "node:fs";
import { InputError } from "@fstlearn/algebra";
import { isException, type Reply } from "@fstlearn/contracts";

/** Marks an entry whose input raised an exception. */
export const THREW = "threw";

/** The mode of a journal's file: inputs and answers may be confidential. */
export const OWNER_ONLY = 0o600;

/** One line of a journal: `[input, answer]`, or `[input, null, "threw"]`. */
export function entryLine(input: string, reply: Reply): string {
  return `${JSON.stringify(isException(reply) ? [input, null, THREW] : [input, reply])}\n`;
}

/** Appends by one system call, so that the text survives this process and does not mix with another's. */
export function appendToJournal(descriptor: number, text: string): void {
  try {
    writeFileSync(descriptor, text);
  } catch (error) {
    throw new InputError(`cannot write to the journal: ${(error as Error).message}`);
  }
}
