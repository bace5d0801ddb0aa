import { sameReply, type Reply } from "@fstlearn/contracts";
import { majorityOf } from "./answers.js";
import { InconsistencyError } from "./faults.js";

// The sample starts at about one answer in this many, and thins out to the stated rate as the run grows.
const FIRST_GAP = 8;

/** Gets the reply to each input. */
export type Ask = (inputs: readonly string[]) => Promise<readonly Reply[]>;

/** The replies that earlier runs got for an input, oldest first. */
export type Recall = (input: string) => Reply[];

/** A black box whose replies are checked against each other. */
export interface CheckedBox {
  readonly ask: Ask;
  /** Asks again, unless the replies were recalled or voted on, and rejects if one has changed. */
  confirm(inputs: readonly string[], replies: readonly Reply[]): Promise<void>;
}

function assertSame(input: string, before: Reply, now: Reply): void {
  if (!sameReply(before, now)) throw new InconsistencyError(input, [before, now]);
}

/** The majority of an input's recorded replies, if it has any. A tie is an inconsistency that no run has settled. */
function agreed(input: string, replies: readonly Reply[]): Reply {
  if (replies.length < 2) return replies[0];
  const reply = majorityOf(replies, 1);
  if (reply === undefined) throw new InconsistencyError(input, replies);
  return reply;
}

/** Asks only what cannot be recalled. */
function replaying(ask: Ask, recall: Recall): Ask {
  return async (inputs) => {
    const replies = inputs.map((input) => agreed(input, recall(input)));
    const fresh = await ask(inputs.filter((_, i) => replies[i] === undefined));
    let next = 0;
    return replies.map((reply) => (reply === undefined ? fresh[next++] : reply));
  };
}

/** Asks each input once, and `rate` of them again along with the next batch, which saves a round trip. */
export function rechecking(ask: Ask, rate: number, recall?: Recall): CheckedBox {
  const askOnce = recall ? replaying(ask, recall) : ask;
  let due: [input: string, reply: Reply][] = [];
  // Positions count replayed answers too, so an interrupted run asks no more than an undisturbed one.
  let seen = 0;
  let nextSample = 1;

  function sample(inputs: readonly string[], replies: readonly Reply[]): void {
    while (nextSample < seen + inputs.length) {
      const at = Math.floor(nextSample) - seen;
      if (!recall?.(inputs[at]).length) due.push([inputs[at], replies[at]]);
      nextSample += Math.min(1 / rate, FIRST_GAP + nextSample / 16);
    }
    seen += inputs.length;
  }

  async function askWith(inputs: readonly string[], checks: typeof due): Promise<readonly Reply[]> {
    if (checks.length === 0) return askOnce(inputs);
    const replies = await askOnce(inputs.concat(checks.map(([input]) => input)));
    checks.forEach(([input, reply], i) => assertSame(input, reply, replies[inputs.length + i]));
    return replies.slice(0, inputs.length);
  }

  return {
    async ask(inputs) {
      const checks = due;
      due = [];
      const replies = await askWith(inputs, checks);
      if (rate > 0) sample(inputs, replies);
      return replies;
    },
    async confirm(inputs, replies) {
      if (rate > 0)
        await askWith(
          [],
          inputs.map((input, i) => [input, replies[i]]),
        );
    },
  };
}

/** Asks each input until one reply has a majority of `votes`. Recalled replies count as votes. */
export function voting(ask: Ask, votes: number, recall?: Recall): CheckedBox {
  async function vote(inputs: readonly string[]): Promise<Reply[]> {
    const ballots = inputs.map((input) => ({ input, replies: recall?.(input) ?? [] }));
    for (let open = ballots; ;) {
      open = open.filter(({ replies }) => majorityOf(replies, votes) === undefined);
      if (open.length === 0) return ballots.map(({ replies }) => majorityOf(replies, votes));
      const split = open.find(({ replies }) => replies.length >= votes);
      if (split) throw new InconsistencyError(split.input, split.replies);
      const fresh = await ask(open.map(({ input }) => input));
      open.forEach(({ replies }, i) => replies.push(fresh[i]));
    }
  }
  // A vote takes several rounds, so a later batch could otherwise overtake an earlier one.
  let previous: Promise<unknown> = Promise.resolve();
  return {
    ask(inputs) {
      const replies = previous.then(() => vote(inputs));
      previous = replies.catch(() => {});
      return replies;
    },
    confirm: () => Promise.resolve(),
  };
}
