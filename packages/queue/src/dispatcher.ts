import { randomUUID } from "node:crypto";
import { LimitError } from "@fstlearn/algebra";
import { QueryError } from "@fstlearn/teachers";
import { Queue, QueueEvents } from "bullmq";
import { HEARTBEAT, type Answered, type Failed, type Question, type Result } from "./protocol.js";
import { briefly, expireEvents, keyOf, printable, QueueError, type Server } from "./redis.js";

const PATROL_MS = 1000;

// Results travel as events, so this bounds the server's memory. A job whose result was missed is sent again.
const KEPT_EVENTS = 2000;

interface Pending {
  readonly question: Question;
  /** Whether the last patrol found no trace of the job. */
  missing: boolean;
  resolve(result: Answered): void;
  reject(error: unknown): void;
}

/** How a {@link Dispatcher} waits. */
export interface Waiting {
  readonly waitSeconds: number;
  readonly onNotice?: (message: string) => void;
}

/** A worker's fault, with what a caller needs to go on without its input. */
function errorOf({ message, limit, input, what, kind }: Failed): Error {
  if (typeof input === "string" && what) return new QueryError(input, `of a worker ${printable(what)}`, kind);
  const report = `a worker reports: ${printable(message)}`;
  return Object.assign(limit ? new LimitError(limit, report) : new QueueError(report), { input });
}

/** Sends jobs and collects their results. Jobs that the server loses are sent again. */
export class Dispatcher {
  private readonly queue: Queue<Question>;
  private readonly events: QueueEvents;
  private readonly pending = new Map<string, Pending>();
  private readonly idPrefix = randomUUID();
  private sent = 0;
  private lonelyPatrols = 0;
  private timer: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly server: Server,
    private readonly waiting: Waiting,
  ) {
    const { name, redis: connection } = server;
    this.queue = new Queue(name, { connection, streams: { events: { maxLen: KEPT_EVENTS } } });
    // From the oldest event kept, so that none is missed while the listener connects.
    this.events = new QueueEvents(name, { connection, lastEventId: "0" });
    this.events.on("completed", ({ jobId, returnvalue }) => this.finish(jobId, returnvalue as Result));
    this.events.on("failed", ({ jobId, failedReason }) =>
      this.finish(jobId, { outcome: "failed", message: failedReason }),
    );
    // Connection errors need no action: the client reconnects, and the patrol reports a long outage.
    this.queue.on("error", () => {});
    this.events.on("error", () => {});
    this.timer = setTimeout(() => void this.patrol(), PATROL_MS);
  }

  /** A worker's answers to these inputs. */
  ask(inputs: readonly string[], salt: string = this.idPrefix): Promise<Answered> {
    return new Promise((resolve, reject) => {
      const id = `${this.idPrefix}-${this.sent++}`;
      this.pending.set(id, { question: { inputs, salt }, missing: false, resolve, reject });
      this.send(id, { inputs, salt });
    });
  }

  /** Fails every pending job. */
  fail(error: unknown): void {
    for (const job of this.pending.values()) job.reject(error);
  }

  /** Withdraws the jobs that no worker has taken, and disconnects. */
  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await briefly(Promise.all([...this.pending.keys()].map((id) => this.queue.remove(id))));
    await expireEvents(this.server);
    await briefly(Promise.all([this.events.close(), this.queue.close()]));
    this.server.redis.disconnectAll();
  }

  private send(jobId: string, question: Question): void {
    this.queue.add("inputs", question, { jobId, removeOnComplete: true, removeOnFail: true }).catch((error: Error) => {
      if (error.name !== "ReplyError") return; // a lost connection is for the patrol
      this.pending
        .get(jobId)
        ?.reject(new QueueError(`${this.server.shown} refused a job: ${printable(error.message)}`));
    });
  }

  private finish(id: string, result: Result): void {
    const job = this.pending.get(id);
    if (!job) return;
    this.pending.delete(id);
    this.lonelyPatrols = 0;
    if (result?.outcome === "failed") job.reject(errorOf(result));
    else if (result?.answers?.length === job.question.inputs.length) job.resolve(result);
    else job.reject(new QueueError(`something other than an fstlearn worker takes jobs from ${this.server.shown}`));
  }

  private async patrol(): Promise<void> {
    if (this.pending.size > 0) {
      const { redis, name } = this.server;
      const workers = await briefly(redis.exists(keyOf(name, HEARTBEAT)), PATROL_MS);
      if (workers !== undefined) await expireEvents(this.server);
      if (workers) await briefly(this.resendLost(), PATROL_MS);
      if (this.closed) return;
      if (workers) this.lonelyPatrols = 0;
      else this.waitFor(workers === undefined ? "the server" : "a worker");
    }
    this.timer = setTimeout(() => void this.patrol(), PATROL_MS);
  }

  private waitFor(what: string): void {
    const { waitSeconds, onNotice } = this.waiting;
    const { shown } = this.server;
    if (++this.lonelyPatrols === 2) onNotice?.(`waiting for ${what} of ${shown}`);
    if (this.lonelyPatrols * PATROL_MS < 1000 * waitSeconds) return;
    this.fail(new LimitError("queue-timeout", `gave up waiting for ${what} of ${shown} after ${waitSeconds} s`));
  }

  private async resendLost(): Promise<void> {
    const check = async ([id, job]: [string, Pending]): Promise<void> => {
      const missing = (await this.queue.getJobState(id)) === "unknown";
      // A job that has just finished is missing too, while its result is on the way.
      const lost = missing && job.missing && this.pending.has(id) && !this.closed;
      job.missing = missing && !lost;
      if (lost) this.send(id, job.question);
    };
    await Promise.all([...this.pending].map(check));
  }
}
