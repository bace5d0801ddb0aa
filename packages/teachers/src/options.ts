import { InputError } from "@fstlearn/algebra";
import type { ConnectionSettings } from "./target.js";

const MAX_JOBS = 1024;
const MAX_VOTES = 99;

/** How to ask a black box. */
export interface BoxOptions extends Partial<ConnectionSettings> {
  /** How many queries run side by side, up to 1,024. The default is 1. */
  readonly jobs?: number;
  /** How long one query may take. The default is 10. */
  readonly timeoutSeconds?: number;
  /** Take an exception to mean that the input has no output. A crash or an outage never does. */
  readonly exceptionsAsNoOutput?: boolean;
  /** The share of the answers that are asked again, to catch an inconsistent black box. The default is 0.01. */
  readonly recheckRate?: number;
  /** Take the majority of this many answers to each input. It is odd, up to 99. The default is 1. */
  readonly votes?: number;
  /** A file that records every answer. If it exists, a sample is asked again, and the rest is taken from it. */
  readonly journal?: string;
}

/** The options, with their defaults filled in. */
export type Settings = BoxOptions & Required<Omit<BoxOptions, "journal" | "signal" | "onPrint" | "onNotice">>;

function demand(holds: boolean, message: string): void {
  if (!holds) throw new InputError(message);
}

/** Fills in the defaults, and refuses values out of range. */
export function withDefaults(options: BoxOptions): Settings {
  const { jobs = 1, timeoutSeconds = 10, recheckRate = 0.01, votes = 1 } = options;
  const { exceptionsAsNoOutput = false } = options;
  demand(
    Number.isInteger(jobs) && jobs >= 1 && jobs <= MAX_JOBS,
    `the number of jobs must be a whole number from 1 to ${MAX_JOBS}`,
  );
  demand(timeoutSeconds > 0, "the query timeout must be a number of seconds above 0");
  demand(recheckRate >= 0 && recheckRate <= 1, "the share of answers to ask again must be from 0 to 1");
  demand(votes % 2 === 1 && votes <= MAX_VOTES, `the number of votes must be odd, from 1 to ${MAX_VOTES}`);
  return { ...options, jobs, timeoutSeconds, recheckRate, votes, exceptionsAsNoOutput };
}
