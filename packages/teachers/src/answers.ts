import { sameReply, type Answer } from "@fstlearn/contracts";

/** The answer given more than half of the time, and by more than half of `votes`. Never `undefined` if there is one. */
export function majorityOf(answers: readonly Answer[], votes: number): Answer {
  const needed = Math.max(votes, answers.length) / 2;
  const at = answers.findIndex((answer) => answers.filter((other) => sameReply(answer, other)).length > needed);
  return at < 0 ? undefined : (answers[at] ?? null);
}
