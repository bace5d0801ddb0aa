// For use inside a test case: these return quietly, or throw an error that shows the witness.
import type { Target } from "@fstlearn/learner";
import { check, type CheckResult } from "./check/check.js";
import type { Claims } from "./check/claims.js";
import { describeCheck } from "./check/describe.js";
import { describeDiff } from "./diff/describe.js";
import { diff, type DiffOptions, type DiffResult } from "./diff/diff.js";
import type { InquiryOptions } from "./inquiry.js";

/** An assertion about a function is false, or could not be decided. */
export class ClaimError extends Error {
  override name = "ClaimError";

  constructor(
    lines: readonly string[],
    /** What {@link check} or {@link diff} returned. */
    readonly result: CheckResult | DiffResult,
  ) {
    super(lines.join("\n"));
  }
}

/** As {@link check}, but throws a {@link ClaimError} unless every claim holds. */
export async function assertHolds(target: Target, claims: Claims, options?: InquiryOptions): Promise<void> {
  const result = await check(target, claims, options);
  if (!result.holds) throw new ClaimError(describeCheck(result), result);
}

/** As {@link diff}, but throws a {@link ClaimError} unless the two are the same. */
export async function assertSame(left: Target, right: Target, options?: DiffOptions): Promise<void> {
  const result = await diff(left, right, options);
  if (result.verdict !== "same") throw new ClaimError(describeDiff(result), result);
}
