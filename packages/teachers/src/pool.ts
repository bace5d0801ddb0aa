import type { Reply } from "@fstlearn/contracts";
import { Lane, type Recorder, TICKS_PER_TIMEOUT } from "./lane.js";
import { batchTooLarge, MAX_BATCH_SIZE, sizeOf } from "./sizes.js";
import type { Connection, Receiver } from "./target.js";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Sees each reply that is not plain text as it arrives, and returns what to keep. If it throws, the batch fails. */
export type Screen = (input: string, reply: Reply) => Reply;

interface Batch {
  readonly inputs: readonly string[];
  readonly replies: Reply[];
  readonly screen: Screen;
  readonly recorder: Recorder | undefined;
  handedOut: number;
  missing: number;
  size: number;
  failure?: { readonly error: unknown };
  resolve(replies: Reply[]): void;
  reject(error: unknown): void;
}

/** How a {@link Pool} works. */
export interface PoolSettings {
  readonly jobs: number;
  readonly timeoutSeconds: number;
}

/** Spreads batches over lanes. Batches are served, and settled, in the order they were asked. */
export class Pool {
  private readonly lanes: readonly Lane[];
  private readonly idle: Lane[];
  private readonly batches: Batch[] = [];
  private readonly clock: NodeJS.Timeout | undefined;
  private stopped: { readonly error: unknown } | undefined;

  constructor(connection: Connection, { jobs, timeoutSeconds }: PoolSettings) {
    this.lanes = Array.from(
      { length: Math.max(connection.channels ?? 1, jobs) },
      () => new Lane(connection, timeoutSeconds),
    );
    this.idle = [...this.lanes];
    if (connection.channels !== undefined) return;
    const tickMs = Math.min((1000 * timeoutSeconds) / TICKS_PER_TIMEOUT, LONGEST_TIMER_MS);
    this.clock = setInterval(() => this.lanes.forEach((lane) => lane.tick()), tickMs).unref();
  }

  /** The reply to each input. */
  ask(inputs: readonly string[], screen: Screen, recorder?: Recorder): Promise<Reply[]> {
    return new Promise((resolve, reject) => {
      const { length } = inputs;
      const replies = new Array<Reply>(length);
      this.batches.push({
        inputs,
        replies,
        screen,
        recorder,
        handedOut: 0,
        missing: length,
        size: 0,
        failure: this.stopped,
        resolve,
        reject,
      });
      this.settle();
      while (this.idle.length > 0 && this.nextBatch()) void this.work(this.idle.pop()!);
    });
  }

  /** Fails every `ask`, now and later, with `error`, and closes the channels. */
  async close(error: unknown): Promise<void> {
    this.stopped ??= { error };
    clearInterval(this.clock);
    for (const batch of this.batches) batch.failure ??= this.stopped;
    this.settle();
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }

  private nextBatch(): Batch | undefined {
    return this.batches.find((batch) => !batch.failure && batch.handedOut < batch.inputs.length);
  }

  private async work(lane: Lane): Promise<void> {
    for (let batch = this.nextBatch(); batch; batch = this.nextBatch()) {
      try {
        await (lane.isPrepared ? this.serve(lane, batch) : lane.prepare());
      } catch (error) {
        batch.failure ??= { error };
      }
      // The caller resumes only after this loop has sent the next inputs, so its work overlaps with the black box's.
      this.settle();
    }
    this.idle.push(lane);
  }

  private serve(lane: Lane, batch: Batch): Promise<void> {
    const { inputs } = batch;
    let at = batch.handedOut;
    // Shares shrink as the batch runs out, so that the lanes finish together.
    const share = Math.ceil((inputs.length - at) / (2 * this.lanes.length - 1));
    batch.handedOut = Math.min(at + lane.fit(share), inputs.length);
    const receive: Receiver = (replies) => {
      if (batch.failure) throw batch.failure.error;
      for (const reply of replies) {
        batch.size += sizeOf(reply);
        if (batch.size > MAX_BATCH_SIZE) throw batchTooLarge(inputs[at]);
        batch.replies[at] = typeof reply === "string" ? reply : batch.screen(inputs[at], reply);
        at++;
      }
      batch.missing -= replies.length;
    };
    return lane.ask(inputs.slice(at, batch.handedOut), receive, batch.recorder);
  }

  private settle(): void {
    while (this.batches.length > 0 && (this.batches[0].failure || this.batches[0].missing === 0)) {
      const batch = this.batches.shift()!;
      if (batch.failure) batch.reject(batch.failure.error);
      else batch.resolve(batch.replies);
    }
  }
}
