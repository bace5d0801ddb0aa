import { sameReply, type Answer, type BlackBox } from "@fstlearn/contracts";
import { majorityOf } from "./answers.js";
import { InconsistencyError } from "./faults.js";
import type { Journal } from "./journal/journal.js";

// The sample starts at about one answer in this many, and thins out to the stated rate as the run grows.
const FIRST_GAP = 8;

type Ask = (inputs: readonly string[]) => Promise<readonly Answer[]>;

/** A black box whose answers are checked against each other. */
export interface CheckedBox extends BlackBox {
  ask(inputs: readonly string[]): Promise<readonly Answer[]>;
  /**
   * Asks again, and rejects with an `InconsistencyError` unless the answers are still these. Use it for answers that
   * much depends on. Answers from an earlier run's journal, and those that were voted on, are not asked again.
   */
  confirm(inputs: readonly string[], answers: readonly Answer[]): Promise<void>;
}

function assertSame(input: string, before: Answer, now: Answer): void {
  if (!sameReply(before, now)) throw new InconsistencyError(input, [before, now]);
}

/** The majority of an input's recorded answers. A tie is an inconsistency that no run has settled. */
function agreed(input: string, answers: readonly Answer[]): Answer {
  const answer = majorityOf(answers, 1);
  if (answer === undefined) throw new InconsistencyError(input, answers);
  return answer;
}

/** Asks only what the journal lacks. */
function replaying(ask: Ask, journal: Journal): Ask {
  const { first, later } = journal.content;
  return async (inputs) => {
    const answers = inputs.map((input) =>
      later.has(input) ? agreed(input, journal.answersTo(input)) : first.get(input),
    );
    const missing = inputs.filter((_, i) => answers[i] === undefined);
    const fresh = await ask(missing);
    let next = 0;
    return answers.map((answer) => (answer === undefined ? fresh[next++] : answer));
  };
}

/** Asks each input once, and `rate` of them again along with the next batch, which saves a round trip. */
export function rechecking(ask: Ask, rate: number, journal?: Journal): CheckedBox {
  const recorded = journal?.content.first;
  const askOnce = journal && recorded?.size ? replaying(ask, journal) : ask;
  let due: [input: string, answer: Answer][] = [];
  // Positions count replayed answers too, so an interrupted run asks no more than an undisturbed one.
  let seen = 0;
  let nextSample = 1;

  function sample(inputs: readonly string[], answers: readonly Answer[]): void {
    while (nextSample < seen + inputs.length) {
      const at = Math.floor(nextSample) - seen;
      if (!recorded?.has(inputs[at])) due.push([inputs[at], answers[at]]);
      nextSample += Math.min(1 / rate, FIRST_GAP + nextSample / 16);
    }
    seen += inputs.length;
  }

  async function askWith(inputs: readonly string[], checks: typeof due): Promise<readonly Answer[]> {
    if (checks.length === 0) return askOnce(inputs);
    const answers = await askOnce(inputs.concat(checks.map(([input]) => input)));
    checks.forEach(([input, answer], i) => assertSame(input, answer, answers[inputs.length + i]));
    return answers.slice(0, inputs.length);
  }

  return {
    async ask(inputs) {
      const checks = due;
      due = [];
      const answers = await askWith(inputs, checks);
      if (rate > 0) sample(inputs, answers);
      return answers;
    },
    async confirm(inputs, answers) {
      if (rate > 0)
        await askWith(
          [],
          inputs.map((input, i) => [input, answers[i]]),
        );
    },
  };
}

/** Asks each input until one answer has a majority of `votes`. Answers in the journal count as votes. */
export function voting(ask: Ask, votes: number, journal?: Journal): CheckedBox {
  async function vote(inputs: readonly string[]): Promise<Answer[]> {
    const ballots = inputs.map((input) => ({ input, answers: journal?.answersTo(input) ?? [] }));
    for (let open = ballots; ;) {
      open = open.filter(({ answers }) => majorityOf(answers, votes) === undefined);
      if (open.length === 0) return ballots.map(({ answers }) => majorityOf(answers, votes));
      const split = open.find(({ answers }) => answers.length >= votes);
      if (split) throw new InconsistencyError(split.input, split.answers);
      const fresh = await ask(open.map(({ input }) => input));
      open.forEach(({ answers }, i) => answers.push(fresh[i]));
    }
  }
  // A vote takes several rounds, so a later batch could otherwise overtake an earlier one.
  let previous: Promise<unknown> = Promise.resolve();
  return {
    ask(inputs) {
      const answers = previous.then(() => vote(inputs));
      previous = answers.catch(() => {});
      return answers;
    },
    confirm: () => Promise.resolve(),
  };
}
