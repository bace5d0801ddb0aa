import { sameReply, type Reply } from "@fstlearn/contracts";

/** The reply given more than half of the time, and by more than half of `votes`. Never `undefined` if there is one. */
export function majorityOf(replies: readonly Reply[], votes: number): Reply {
  const needed = Math.max(votes, replies.length) / 2;
  const at = replies.findIndex((reply) => replies.filter((other) => sameReply(reply, other)).length > needed);
  return at < 0 ? undefined : (replies[at] ?? null);
}
