import { InputError } from "@fstlearn/algebra";
import { sameReply, type Answer, type BlackBox } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { majorityOf } from "../answers.js";
import { showAnswer, showInput } from "../faults.js";
import { compareIdentities } from "../identity.js";
import type { Identity } from "../target.js";
import type { Journal } from "./journal.js";

// The first is for a black box that is merely out of sight, the second for one that may well have changed.
const SMALL_SAMPLE = 32;
const LARGE_SAMPLE = 512;

/** A journal holds the answers of another black box. */
export class ForeignJournalError extends InputError {
  override name = "ForeignJournalError";

  constructor(
    journal: string,
    reason: string,
    /** The input on which they differ, if one was found. */
    readonly input?: string,
  ) {
    super(`the journal ${quote(journal)} is from a different black box: ${reason}`);
  }
}

/** From each of `size` equal stretches of the inputs, the longest: it shows the most of a black box. */
function sampleOf(inputs: Iterable<string>, total: number, size: number): string[] {
  const sample: string[] = [];
  let index = 0;
  for (const input of inputs) {
    const stretch = Math.floor((index++ * Math.min(size, total)) / total);
    if (stretch === sample.length || input.length > sample[stretch].length) sample[stretch] = input;
  }
  return sample;
}

async function compareAnswers(journal: Journal, box: BlackBox, size: number, votes: number): Promise<void> {
  const { first } = journal.content;
  const recorded = new Map<string, Answer>();
  for (const input of sampleOf(first.keys(), first.size, size)) {
    const answer = majorityOf(journal.answersTo(input), votes);
    if (answer !== undefined) recorded.set(input, answer);
  }
  const inputs = [...recorded.keys()];
  const answers = await box.ask(inputs);
  const at = inputs.findIndex((input, i) => !sameReply(recorded.get(input), answers[i]));
  if (at < 0) return;
  const [then, now] = [recorded.get(inputs[at]), answers[at]].map(showAnswer);
  const reason = `on the input ${showInput(inputs[at])} it holds ${then}, and this one gave ${now}`;
  throw new ForeignJournalError(journal.name, reason, inputs[at]);
}

/**
 * Throws unless the journal is from this black box. It asks `box`, which must bypass the journal, only if the
 * identities leave that open or `verify` is set.
 */
export async function checkOrigin(
  journal: Journal,
  now: Identity,
  box: BlackBox,
  { verify, votes }: { readonly verify: boolean; readonly votes: number },
): Promise<void> {
  const { target: before, hasEntries } = journal.content;
  if (!before || !hasEntries) return;
  if (verify) return compareAnswers(journal, box, LARGE_SAMPLE, votes);
  const verdict = compareIdentities(before, now);
  if (verdict === "unsure") return compareAnswers(journal, box, now.code ? LARGE_SAMPLE : SMALL_SAMPLE, votes);
  if (verdict === "same") return;
  // The old name comes from the file, so it may hold anything.
  const oldName = before.name.slice(0, 300).replace(/\p{C}/gu, "?");
  const reason =
    before.name === now.name ? `${now.name} has changed since it was recorded` : `it was recorded from ${oldName}`;
  throw new ForeignJournalError(journal.name, reason);
}
