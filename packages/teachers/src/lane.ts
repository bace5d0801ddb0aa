import type { Reply } from "@fstlearn/contracts";
import { Outage, QueryError, QueryTimeoutError } from "./faults.js";
import type { Channel, Connection, Receiver } from "./target.js";

const MAX_TRIES = 5;
const MAX_HANGS = 2;
const FIRST_PAUSE_MS = 125;
const LONGEST_PAUSE_MS = 4000;
/** The most waiting that a server may ask for, for one input. A quota that renews later needs a journal and a rerun. */
const MAX_REQUESTED_PAUSE_MS = 900_000;

/** Silence is counted in ticks, so a caller that is busy or suspended does not make the black box look hung. */
export const TICKS_PER_TIMEOUT = 10;

class Hang extends Outage {}

/** Appends replies to a file. */
export interface Recorder {
  /** The absolute path of the file. */
  readonly path: string;
  /** Appends the replies to `inputs[from]` and those after it. */
  record(inputs: readonly string[], from: number, replies: readonly Reply[]): void;
}

/** A channel that is timed, and replaced when it breaks down. */
export class Lane {
  private channel: Channel | undefined;
  private silentTicks = 0;
  private interrupt: ((error: unknown) => void) | undefined;
  private hasAnswered = false;
  private closed = false;

  constructor(
    private readonly connection: Connection,
    private readonly timeoutSeconds: number,
  ) {}

  /** Opens the channel, unless it is open. */
  async prepare(): Promise<void> {
    this.channel ??= await this.connection.open();
    if (this.closed) await this.close();
  }

  /** Whether the channel is open. */
  get isPrepared(): boolean {
    return this.channel !== undefined;
  }

  /** The number of inputs nearest to `share` that suits the channel, which must be open. */
  fit(share: number): number {
    const { capacity, grain = 1 } = this.channel!;
    return Math.min(Math.max(share, grain), capacity);
  }

  /** Replies to each input. After a breakdown it asks the rest one by one, which pins a fault on its input. */
  async ask(inputs: readonly string[], receive: Receiver, recorder?: Recorder): Promise<void> {
    let answered = 0;
    const count: Receiver = (replies) => {
      this.hasAnswered = true;
      answered += replies.length;
      receive(replies);
    };
    const outage = await this.attempt(inputs, count, recorder);
    if (outage?.retryAfterMs) await this.waitAsAsked(inputs[answered], outage, 0);
    // A hang is slow to see again, so the one just seen counts against whichever input hangs next.
    const hangs = { count: outage instanceof Hang ? 1 : 0 };
    while (answered < inputs.length && !this.closed) {
      const input = inputs[answered];
      await this.insist(input, () => this.attempt([input], count, recorder), hangs);
    }
  }

  /** Call {@link TICKS_PER_TIMEOUT} times in each timeout. */
  tick(): void {
    if (++this.silentTicks > TICKS_PER_TIMEOUT) this.interrupt?.(new Hang("hung"));
  }

  /** Ends the channel, and any `ask` in progress. */
  async close(): Promise<void> {
    this.closed = true;
    this.interrupt?.(new Outage("was closed"));
    await this.dropChannel();
  }

  private async insist(
    input: string,
    attempt: () => Promise<Outage | undefined>,
    hangs: { count: number },
  ): Promise<void> {
    for (let tries = 1, pausedMs = 0, requestedMs = 0; ; tries++) {
      let outage = await attempt();
      for (; outage?.retryAfterMs && !this.closed; outage = await attempt()) {
        await this.waitAsAsked(input, outage, requestedMs);
        requestedMs += outage.retryAfterMs;
      }
      if (!outage || this.closed) return;
      if (outage instanceof Hang && ++hangs.count >= MAX_HANGS) throw new QueryTimeoutError(input, this.timeoutSeconds);
      // A server that has answered before gets a whole timeout to come back.
      const mayReturn = outage.needsPause && this.hasAnswered && pausedMs < 1000 * this.timeoutSeconds;
      if (tries >= MAX_TRIES && !mayReturn)
        throw new QueryError(input, `${outage.message} (${tries} tries)`, outage.needsPause ? "outage" : "crash");
      if (!outage.needsPause) continue;
      const pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS, 250 * this.timeoutSeconds);
      pausedMs += pauseMs;
      await this.pause(pauseMs);
    }
  }

  private async waitAsAsked(input: string, { message, retryAfterMs = 0 }: Outage, waitedMs: number): Promise<void> {
    if (waitedMs + retryAfterMs <= MAX_REQUESTED_PAUSE_MS) return this.closed ? undefined : this.pause(retryAfterMs);
    throw new QueryError(
      input,
      `${message}, and asks for a wait of over ${MAX_REQUESTED_PAUSE_MS / 60_000} minutes`,
      "outage",
    );
  }

  private async attempt(
    inputs: readonly string[],
    receive: Receiver,
    recorder?: Recorder,
  ): Promise<Outage | undefined> {
    if (!this.channel && !this.closed) await this.prepare();
    const { channel } = this;
    if (!channel) return undefined;
    let answered = 0;
    try {
      await new Promise<void>((resolve, reject) => {
        const take: Receiver = (replies) => {
          if (this.channel !== channel) return;
          this.silentTicks = 0;
          try {
            if (!channel.writesJournal) recorder?.record(inputs, answered, replies);
            answered += replies.length;
            receive(replies);
          } catch (error) {
            this.interrupt?.(error);
          }
        };
        this.silentTicks = 0;
        this.interrupt = reject;
        channel.ask(inputs, take, recorder?.path).then(resolve, reject);
      });
      return undefined;
    } catch (error) {
      await this.dropChannel();
      if (error instanceof Outage) return error;
      throw error;
    } finally {
      this.interrupt = undefined;
    }
  }

  private async dropChannel(): Promise<void> {
    const { channel } = this;
    this.channel = undefined;
    await channel?.close();
  }

  private pause(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.interrupt = () => {
        if (!this.closed) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
