import { attempt, StepBudget } from "@fstlearn/contracts";
import { multisets, type Multiset } from "@fstlearn/multiset";
import { checkedBits, degreeOf, fold, repeat, type Expression } from "./expression.js";
import { MAX_EXPANSION, TERM_SIZE } from "./limits.js";

/** The size of a product before its like terms are merged. */
export function productSize(left: Multiset, right: Multiset): number {
  const bits = checkedBits(left) + checkedBits(right);
  return left.length * right.length * (TERM_SIZE + degreeOf(left) + degreeOf(right) + bits / 8);
}

/** Multiplies out an expression without inverses, unless its steps together are larger than `maxSize`. */
export function expand(root: Expression, maxSize = MAX_EXPANSION): Multiset | undefined {
  if (root.kind === "multiset") return root.multiset;
  if (root.hasInverse || root.degree > maxSize) return undefined;

  const budget = new StepBudget(maxSize);
  function multiply(left: Multiset, right: Multiset): Multiset {
    budget.spend(productSize(left, right));
    return multisets.multiply(left, right);
  }
  function valueOf(node: Expression, [first, second]: Multiset[]): Multiset {
    if (node.kind === "multiset") return node.multiset;
    if (node.kind === "power") return repeat(first, node.exponent, multiply);
    if (node.kind === "product") return multiply(first, second);
    budget.spend(TERM_SIZE * (first.length + second.length));
    return multisets.add(first, second);
  }
  return attempt(() => fold(root, valueOf));
}
