import { InputError } from "@fstlearn/algebra";
import { isException, sameReply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { majorityOf } from "../answers.js";
import type { Ask } from "../consistency.js";
import { showInput, showReply } from "../faults.js";
import type { Journal } from "./journal.js";
import { sampleOrder } from "./sample.js";

/** How much of a journal is asked again before it is trusted. */
interface Effort {
  /** This many inputs, however slow the black box is. */
  least(recorded: number): number;
  /** And up to this many, while the time lasts. */
  most(recorded: number): number;
  readonly milliseconds: number;
}

// A resumed run should cost a small part of a new one, even where queries are fast but paid for.
const USUAL: Effort = {
  least: (recorded) => Math.max(32, recorded / 100),
  most: (recorded) => Math.max(512, recorded / 8),
  milliseconds: 2000,
};

// The code, the command or the address is not the recorded one, so a change of answers is likely.
const SUSPICIOUS: Effort = {
  least: (recorded) => Math.max(512, recorded / 20),
  most: (recorded) => recorded,
  milliseconds: 30_000,
};

// Batches double between these, so that the clock is read often enough for a slow black box and seldom for a fast one.
const FIRST_BATCH = 32;
const LARGEST_BATCH = 8192;

/** A journal holds the answers of another black box. */
export class ForeignJournalError extends InputError {
  override name = "ForeignJournalError";
  /** It casts doubt on every answer, and not only on this one. */
  readonly kind = "inconsistency";

  constructor(
    journal: string,
    reason: string,
    /** The input on which they differ. */
    readonly input: string,
  ) {
    super(`the journal ${quote(journal)} is from a different black box: ${reason}`);
  }
}

/** Compares a journal with what the black box says now. Only its answers can tell: what it depends on is out of sight. */
export class Audit {
  private readonly verified = new Set<string>();

  constructor(
    private readonly journal: Journal,
    /** Neither reads nor writes the journal. */
    private readonly askAfresh: Ask,
    private readonly votes: number,
  ) {}

  /** Verifies a sample of the journal, which is larger if the black box is known to have been changed. */
  async sample(hasChanged: boolean): Promise<void> {
    const { first, later, threw } = this.journal.content;
    const inputs = [...new Set([...first.keys(), ...threw.keys()])];
    const effort = hasChanged ? SUSPICIOUS : USUAL;
    const least = Math.ceil(effort.least(inputs.length));
    const most = Math.max(least, Math.ceil(effort.most(inputs.length)));
    const order = sampleOrder(inputs, later.keys());
    for (let taken = 0, spent = 0; taken < least || (taken < most && spent < effort.milliseconds);) {
      const affordable = Math.max(least - taken, (taken * (effort.milliseconds - spent)) / spent || 0);
      const size = Math.min(Math.max(taken, FIRST_BATCH), LARGEST_BATCH, most - taken, Math.ceil(affordable));
      const batch = Array.from({ length: size }, () => order.next().value as string | undefined);
      const start = performance.now();
      await this.verify(batch.filter((input) => input !== undefined));
      if (batch.includes(undefined)) return;
      spent += performance.now() - start;
      taken += size;
    }
  }

  /** Asks those of the inputs that would be answered from the journal, once in a run, and throws if one has changed. */
  async verify(inputs: readonly string[]): Promise<void> {
    const { journal, verified } = this;
    const recorded = [...new Set(inputs)].flatMap((input) => {
      const reply = verified.has(input) ? undefined : majorityOf(journal.repliesTo(input), this.votes);
      return reply === undefined ? [] : [{ input, reply }];
    });
    if (recorded.length === 0) return;
    const replies = await this.askAfresh(recorded.map(({ input }) => input));
    recorded.forEach(({ input, reply }, i) => {
      if (sameReply(reply, replies[i])) verified.add(input);
      // An exception may be what ended the last run, and mending it must not cost the answers.
      else if (isException(reply) && !journal.hasBegun) journal.content.threw.clear();
      else {
        const change = `it holds ${showReply(reply)}, and this one gave ${showReply(replies[i])}`;
        throw new ForeignJournalError(journal.name, `on the input ${showInput(input)} ${change}`, input);
      }
    });
  }
}
