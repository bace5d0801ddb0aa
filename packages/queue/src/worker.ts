import type { Identity, OpenBox } from "@fstlearn/teachers";
import { Worker } from "bullmq";
import { HEARTBEAT, type Failed, type Question, type Result } from "./protocol.js";
import { briefly, connect, expireEvents, keyOf, printable, type QueueAddress, QueueError } from "./redis.js";

// A dead worker's jobs go to another within about the sum of these.
const LOCK_MS = 4000;
const STALL_CHECK_MS = 1000;

/** As often as a learner looks for it. */
const HEARTBEAT_MS = 1000;

const MAX_STALLS = 20;
const MAX_RESULT_LENGTH = 2 ** 25;
const MAX_SALTS = 100;
const FINISHING_MS = 3000;

/** Where a worker takes jobs from, and how many at once. */
export interface WorkerOptions extends QueueAddress {
  /** How many queries the black box runs side by side. The default is 1. */
  readonly jobs?: number;
}

/** A running worker. */
export interface QueueWorker {
  /** The queue and its server, without credentials. */
  readonly description: string;
  /** How many queries it has answered. */
  readonly answered: number;
  /** Finishes the jobs in hand, or leaves slow ones to other workers, and disconnects. The black box stays open. */
  close(): Promise<void>;
}

/** Identifying is slow on purpose, and each learner sends the same salt with all its jobs. */
function remembering(box: OpenBox): OpenBox["identify"] {
  const known = new Map<string, Promise<Identity>>();
  return (salt) => {
    if (known.size > MAX_SALTS) known.clear();
    if (!known.has(salt)) known.set(salt, box.identify(salt));
    return known.get(salt)!;
  };
}

async function answer(box: OpenBox, identify: OpenBox["identify"], question: Question): Promise<Result> {
  const inputs: unknown = question?.inputs;
  if (!Array.isArray(inputs) || !inputs.every((input) => typeof input === "string")) {
    return { outcome: "failed", message: "a job must hold a list of inputs" };
  }
  try {
    const identity = await identify(String(question.salt));
    // Addresses, such as each machine's own local server, may differ between workers; code may not.
    const stamp = identity.isAddress ? "" : identity.key;
    const start = performance.now();
    const answers = await box.reply(inputs);
    const milliseconds = performance.now() - start;
    if (JSON.stringify(answers).length > MAX_RESULT_LENGTH) {
      return { outcome: "failed", limit: "size", message: "the answers to one job are larger than 32 MB" };
    }
    const description = inputs.length === 0 ? { declared: box.declared, identity } : undefined;
    return { outcome: "answered", answers, milliseconds, stamp, description };
  } catch (error) {
    const { message, limit, input, what, kind } = error as Failed;
    return { outcome: "failed", message, limit, input, what, kind };
  }
}

/** Answers a queue's jobs from a black box until it is closed. It outlives the learner, and the server's restarts. */
export async function startWorker(box: OpenBox, { jobs = 1, ...address }: WorkerOptions): Promise<QueueWorker> {
  const identify = remembering(box);
  const server = await connect(address);
  const { redis, name, shown } = server;
  let answered = 0;
  let closed = false;
  const work = async ({ data }: { data: Question }): Promise<Result> => {
    const result = await answer(box, identify, data);
    // The black box was closed under this job, which is no fault to report. Its lock runs out, and another takes it.
    if (closed) return new Promise(() => {});
    if (result.outcome === "answered") answered += result.answers.length;
    return result;
  };
  const worker = new Worker(name, work, {
    connection: redis,
    // The next job is fetched while one is answered, so the black box never waits for the network.
    concurrency: 2 * jobs,
    lockDuration: LOCK_MS,
    stalledInterval: STALL_CHECK_MS,
    maxStalledCount: MAX_STALLS,
  });
  worker.on("error", () => {}); // the client reconnects
  await worker.waitUntilReady().catch(({ message }: Error) => {
    redis.disconnectAll();
    throw new QueueError(`cannot use ${shown}: ${printable(message)}`);
  });
  let answeredAtLastBeat = 0;
  async function beat(): Promise<void> {
    if (redis.status !== "ready") return;
    await briefly(redis.set(keyOf(name, HEARTBEAT), 1, "PX", 2 * HEARTBEAT_MS));
    if (answeredAtLastBeat !== (answeredAtLastBeat = answered)) await expireEvents(server);
  }
  const heart = setInterval(() => void beat(), HEARTBEAT_MS);
  await beat();
  return {
    description: shown,
    get answered() {
      return answered;
    },
    async close() {
      clearInterval(heart);
      await briefly(worker.pause(), FINISHING_MS);
      await expireEvents(server);
      closed = true;
      await briefly(worker.close(true));
      redis.disconnectAll();
    },
  };
}
