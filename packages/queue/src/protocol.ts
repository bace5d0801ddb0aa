import type { Limit } from "@fstlearn/algebra";
import type { Reply } from "@fstlearn/contracts";
import type { Declarations, Identity, QueryError } from "@fstlearn/teachers";

/** A job's data. With no inputs, it asks a worker to describe its black box. */
export interface Question {
  readonly inputs: readonly string[];
  /** For the key of the black box, which must not give away a command line. */
  readonly salt: string;
}

/** A worker's answers to a job. */
export interface Answered {
  readonly outcome: "answered";
  readonly answers: readonly Reply[];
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
  /** The input that is to blame, if one is. */
  readonly input?: string;
  /** The fields of a `QueryError`, if it was one. */
  readonly what?: string;
  readonly kind?: QueryError["kind"];
}

/** A job's result. */
export type Result = Answered | Failed;

/** The key that exists while some worker is awake. A worker that is frozen, or on another database, does not keep it. */
export const HEARTBEAT = "heartbeat";
