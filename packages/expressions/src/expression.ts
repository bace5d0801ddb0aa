import { bitLength, LimitError, type Rational } from "@fstlearn/algebra";
import type { Multiset } from "@fstlearn/multiset";
import { MAX_COUNT_BITS } from "./limits.js";

/**
 * A string expression: an immutable graph in which a subexpression may be shared any number of times. The base of a
 * negative power is never equal to ∅. Different graphs may be equal, so compare them with `expressions.equals`.
 */
export type Expression = {
  /** How many letters the longest product has, as written. */
  readonly degree: number;
  /** Whether a negative power occurs, as written. */
  readonly hasInverse: boolean;
} & (
  | { readonly kind: "multiset"; readonly multiset: Multiset }
  | { readonly kind: "sum" | "product"; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "power"; readonly base: Expression; readonly exponent: number }
);

const bitsOf = (count: Rational): number =>
  typeof count === "number"
    ? Math.log2(Math.abs(count))
    : bitLength(count.numerator) + bitLength(count.denominator) - 1;

/** About how many bits the longest count has. Throws past the limit. */
export function checkedBits(multiset: Multiset): number {
  const bits = multiset.reduce((most, { count }) => Math.max(most, bitsOf(count)), 0);
  if (bits > MAX_COUNT_BITS) throw new LimitError("size", `a count has more than ${MAX_COUNT_BITS} bits`);
  return bits;
}

export const degreeOf = (multiset: Multiset): number => multiset.at(-1)?.word.length ?? 0;

/** The node for a multiset of ordinary words. */
export function multisetNode(multiset: Multiset): Expression {
  checkedBits(multiset);
  return { kind: "multiset", multiset, degree: degreeOf(multiset), hasInverse: false };
}

/** The node for `left + right` or `left · right`, with no rewriting. */
export function binaryNode(kind: "sum" | "product", left: Expression, right: Expression): Expression {
  const degree = kind === "sum" ? Math.max(left.degree, right.degree) : left.degree + right.degree;
  return { kind, left, right, degree, hasInverse: left.hasInverse || right.hasInverse };
}

/** The node for a power other than the 0th, with no rewriting. */
export function powerNode(base: Expression, exponent: number): Expression {
  const degree = base.degree * Math.abs(exponent);
  return { kind: "power", base, exponent, degree, hasInverse: base.hasInverse || exponent < 0 };
}

/** The direct subexpressions. */
export function operands(node: Expression): Expression[] {
  return node.kind === "multiset" ? [] : node.kind === "power" ? [node.base] : [node.left, node.right];
}

/**
 * Computes a value for each node from its operands' values, once however often the node is shared, and without
 * recursion. Nodes that are in `known` are not entered, and the others are added to it.
 */
export function fold<T>(
  root: Expression,
  compute: (node: Expression, values: T[]) => T,
  known: WeakMap<Expression, T> = new Map<Expression, T>(),
): T {
  for (const stack = known.has(root) ? [] : [root]; stack.length > 0;) {
    const parts = operands(stack.at(-1)!);
    const missing = parts.find((part) => !known.has(part));
    if (missing) {
      stack.push(missing);
    } else {
      const node = stack.pop()!;
      const values = parts.map((part) => known.get(part)!);
      known.set(node, compute(node, values));
    }
  }
  return known.get(root)!;
}

/** `base` to a positive power, by squaring. */
export function repeat<T>(base: T, times: number, multiply: (left: T, right: T) => T): T {
  if (times === 1) return base;
  const half = repeat(base, Math.floor(times / 2), multiply);
  const square = multiply(half, half);
  return times % 2 === 0 ? square : multiply(square, base);
}
