import { raise } from "../arithmetic.js";
import { expand } from "../expand.js";
import { fold, multisetNode, operands, repeat, type Expression } from "../expression.js";
import { workBudget } from "../limits.js";
import { minimize } from "./minimize.js";
import { multisetPencil } from "./of-multiset.js";
import { checkSize, constantOf, inversePencil, productPencil, sumPencil, type Pencil } from "./pencil.js";

/** A pencil that is minimised only when it has grown well past the last one that was. */
interface Draft {
  readonly pencil: Pencil;
  /** The greatest size of a minimal pencil that went into it. If that is its own size, it is minimal. */
  readonly settled: number;
}

// Minimising is cubic and has a fixed overhead, so it waits until a pencil is past this size and has grown by this factor.
const FREE_SIZE = 32;
const GROWTH = 1.5;
// Drafts are kept, so this charge for each node, made in advance, also bounds the memory.
const DRAFT_WORK = 1e5;

const drafts = new WeakMap<Expression, Draft>();

/**
 * The minimal pencil of an expression. Shared subexpressions are visited once and kept small, so the cost follows the
 * graph and the sizes of its values, not the tree that it unfolds to.
 */
export function minimalPencil(root: Expression, budget = workBudget()): Pencil {
  const isMinimal = ({ pencil, settled }: Draft): boolean => pencil.rows.length === settled;

  function settle(draft: Draft): Draft {
    if (isMinimal(draft)) return draft;
    const pencil = minimize(draft.pencil, budget);
    return { pencil, settled: pencil.rows.length };
  }

  function draftOf(pencil: Pencil, ...parts: Draft[]): Draft {
    const size = pencil.rows.length;
    const settled = Math.max(0, ...parts.map((part) => part.settled));
    const draft = { pencil, settled: Math.max(0, Math.min(settled, size - 1)) };
    return size > Math.max(FREE_SIZE, GROWTH * settled) ? settle(draft) : draft;
  }

  const product = (left: Draft, right: Draft): Draft => draftOf(productPencil(left.pencil, right.pencil), left, right);

  function power(draft: Draft, exponent: number): Draft {
    const base = exponent < 0 ? draftOf(inversePencil(draft.pencil), draft) : draft;
    const times = Math.abs(exponent);
    if (times <= 2) return repeat(base, times, product);
    const minimal = settle(base);
    const constant = constantOf(minimal.pencil);
    if (constant) return draftOf(multisetPencil(expand(raise(multisetNode(constant), times))!));
    checkSize(times * Math.max(1, minimal.settled - 1));
    return repeat(minimal, times, product);
  }

  function linearize(node: Expression, [first, second]: Draft[]): Draft {
    if (node.kind === "multiset") return draftOf(multisetPencil(node.multiset));
    if (node.kind === "power") return power(first, node.exponent);
    return node.kind === "sum"
      ? draftOf(sumPencil(first.pencil, second.pencil), first, second)
      : product(first, second);
  }

  const fresh = new Set([root]);
  for (const node of fresh) {
    if (drafts.has(node)) continue;
    budget.spend(DRAFT_WORK);
    for (const operand of operands(node)) fresh.add(operand);
  }
  const minimal = settle(fold(root, linearize, drafts));
  drafts.set(root, minimal);
  return minimal.pencil;
}
