import { isNatural, LimitError } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import type { Multiset } from "@fstlearn/multiset";
import { rebuild } from "./arithmetic.js";
import { toMultiset } from "./decide.js";
import { fold, multisetNode, type Expression } from "./expression.js";
import { formatExpression } from "./notation/format.js";
import { eliminate } from "./pencils/eliminate.js";
import { minimalPencil } from "./pencils/linearize.js";

/** What an expression turns out to be. The outcome is proved, and `expression` is equal to the one given. */
export type Simplification =
  | {
      /** `plain`: a multiset of ordinary words. `signed`: the same, but some count is negative or a fraction. */
      readonly outcome: "plain" | "signed";
      /** Its words and counts. */
      readonly multiset: Multiset;
      /** The same as an expression. */
      readonly expression: Expression;
    }
  | {
      /** There is no way to write it without an inverse. */
      readonly outcome: "needs-inverses";
      /** The shortest form that was found. */
      readonly expression: Expression;
    };

// Past these, other forms cost much to find and are rarely shorter.
const MAX_REWRITTEN_NODES = 200;
const MAX_REWRITTEN_STATES = 100;
const MAX_REWRITING_WORK = 5e8;

/** Finds the multiset that an expression equals, or else a short form of it. Throws a `LimitError` past the limits. */
export function simplify(expression: Expression): Simplification {
  const multiset = toMultiset(expression);
  if (!multiset) return { outcome: "needs-inverses", expression: shorten(expression) };
  const outcome = multiset.every(({ count }) => isNatural(count)) ? "plain" : "signed";
  return { outcome, multiset, expression: multisetNode(multiset) };
}

/** From the leaves up, keeps the shorter of a node's own form and the one that its minimal pencil gives. */
function shorten(root: Expression): Expression {
  const budget = new StepBudget(MAX_REWRITING_WORK);
  let remaining = MAX_REWRITTEN_NODES;
  return fold<Expression>(root, (node, values) => {
    const kept = rebuild(node, values);
    if (node.kind === "multiset") return kept;
    if (node !== root && (remaining-- <= 0 || node.degree > MAX_REWRITTEN_STATES)) return kept;
    try {
      const pencil = minimalPencil(node, budget);
      const other = pencil.rows.length <= MAX_REWRITTEN_STATES ? eliminate(pencil) : undefined;
      return other && formatExpression(other).length < formatExpression(kept).length ? other : kept;
    } catch (error) {
      if (error instanceof LimitError) return kept;
      throw error;
    }
  });
}
