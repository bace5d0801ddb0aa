import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import { addAll, constant, multiply, raise, rebuild, scale, splitFirstCount } from "./arithmetic.js";
import { fold, multisetNode, type Expression } from "./expression.js";
import { formatExpression } from "./notation/format.js";

// A multiset with more letters than this, or a power with a greater exponent, is too large to look into at first.
const LARGE = 100;
// Lone high surrogates occur in no text, so they are free to stand for subexpressions.
const FIRST_STAND_IN = 0xd800;
// Each letter adds to the cost of every step, so with more parts than this little is gained.
const STAND_INS = 256;

/** An expression with new letters in place of large parts. Whatever it equals, the original equals too. */
export interface Generalization {
  readonly general: Expression;
  /** Puts the parts back into a multiset. */
  specialize(multiset: Multiset): Expression;
}

const letterCount = (multiset: Multiset): number => multiset.reduce((sum, { word }) => sum + word.length, 0);

/** Replaces each long word, large multiset and high power with a letter, the same one wherever it is spelled the same. */
export function generalize(root: Expression): Generalization | undefined {
  const letters = new Map<string, Word>();
  const parts = new Map<Word, Expression>();

  function standIn(part: Expression): Expression {
    if (letters.size === STAND_INS) return part;
    const text = formatExpression(part);
    if (!letters.has(text)) {
      letters.set(text, String.fromCharCode(FIRST_STAND_IN + letters.size));
      parts.set(letters.get(text)!, part);
    }
    return multisetNode(multisets.term(letters.get(text)!));
  }

  const general = fold<Expression>(root, (node, values) => {
    if (node.kind === "multiset" && letterCount(node.multiset) > LARGE) {
      const [short, long] = [false, true].map((isLong) =>
        node.multiset.filter(({ word }) => word.length > LARGE === isLong),
      );
      if (letterCount(short) + long.length <= LARGE) {
        const standIns = long.map(({ word, count }) => scale(count, standIn(multisetNode(multisets.term(word)))));
        return addAll([multisetNode(short), ...standIns]);
      }
      const [count, rest] = splitFirstCount(node);
      return scale(count, standIn(rest));
    }
    if (node.kind !== "power" || Math.abs(node.exponent) <= LARGE) return rebuild(node, values);
    return raise(standIn(raise(node.base, Math.abs(node.exponent))), Math.sign(node.exponent));
  });

  const partOf = (letter: Word): Expression => parts.get(letter) ?? multisetNode(multisets.term(letter));
  const specialize = (multiset: Multiset): Expression =>
    addAll(multiset.map(({ word, count }) => [...word].map(partOf).reduce(multiply, constant(count))));
  return parts.size > 0 ? { general, specialize } : undefined;
}
