import { LimitError, type Limit } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";

/** The most rows of a linear representation: about what `MAX_WORK` can minimise. A word of n letters takes n + 1. */
export const MAX_STATES = 1500;
/** The most steps for one question: some seconds' worth. Minimising a representation of n rows takes 2n³. */
const MAX_WORK = 1e10;
/** Bounds the memory of multiplying an expression out. It counts letters, plus {@link TERM_SIZE} for each term. */
export const MAX_EXPANSION = 2 ** 25;
/** What a term costs apart from its letters. */
export const TERM_SIZE = 16;
/** The most bits in a count. Reducing a fraction is quadratic in them. */
export const MAX_COUNT_BITS = 2 ** 16;

/** The error for a question that stays open because of a limit. */
export const undecided = (limit: Limit, need: string): LimitError =>
  new LimitError(limit, `could not decide: the expression needs ${need}`);

/** The budget for one question, in multiply-adds. */
export const workBudget = (): StepBudget =>
  new StepBudget(MAX_WORK, undefined, () => undecided("steps", `more than ${MAX_WORK.toExponential()} steps`));

/** The error for a polynomial that is past {@link MAX_EXPANSION}. */
export const tooLongToExpand = (): LimitError =>
  new LimitError(
    "size",
    `the expression is too long to write out: the limit is ${MAX_EXPANSION} letters, counting ${TERM_SIZE} more for each word`,
  );
