import type { Limit } from "@fstlearn/algebra";
import type { Answer } from "@fstlearn/contracts";
import type { Declarations, Identity } from "@fstlearn/teachers";

/** A job's data. With no inputs, it asks a worker to describe its black box. */
export interface Question {
  readonly inputs: readonly string[];
}

/** A worker's answers to a job. */
export interface Answered {
  readonly outcome: "answered";
  readonly answers: readonly Answer[];
  readonly milliseconds: number;
  /** Equal for workers that run the same code. */
  readonly stamp: string;
  /** Only for a job with no inputs. */
  readonly description?: { readonly declared: Declarations; readonly identity: Identity };
}

/** A fault that the worker's own retries did not cure. */
export interface Failed {
  readonly outcome: "failed";
  readonly message: string;
  /** The limit that was hit, if one was. */
  readonly limit?: Limit;
}

/** A job's result. */
export type Result = Answered | Failed;
