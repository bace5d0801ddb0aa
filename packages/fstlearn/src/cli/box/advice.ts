import { ForeignJournalError, InconsistencyError, QueryError, QueryTimeoutError } from "@fstlearn/teachers";
import { advised } from "../terminal.js";
import type { BoxFlags } from "./options.js";

function adviceOn(error: unknown, { exec, votes = 1 }: BoxFlags): string | undefined {
  if (error instanceof QueryTimeoutError) {
    const flush = exec === undefined ? "" : "the process must flush each line, and ";
    return `${flush}--query-timeout allows more time`;
  }
  if (error instanceof QueryError && error.isException) {
    return "if such inputs have no output, add --exceptions-as-no-output";
  }
  if (error instanceof InconsistencyError) return `--votes ${votes + 2} takes the majority of ${votes + 2} answers`;
  if (error instanceof ForeignJournalError) {
    const verify = error.input === undefined ? ", or add --verify-journal if the answers are still the same" : "";
    return `name another journal${verify}`;
  }
  return undefined;
}

/** A black box's error, with the option that helps added to its message. */
export function withBoxAdvice(error: unknown, flags: BoxFlags): unknown {
  const advice = adviceOn(error, flags);
  return advice ? advised(error, Error, advice) : error;
}
