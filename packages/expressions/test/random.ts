import { seededRandom } from "@fstlearn/algebra";
import { expressions as D } from "../src/index.js";

const inverse = D.inverse;
const sum = (...terms) => terms.reduce(D.add);
const product = (...factors) => factors.reduce(D.multiply);
const minus = (a, b) => D.add(a, D.negate(b));
const isZero = (a) => D.equals(a, D.zero);

/** Random expressions, and random other ways to write them. */
export function generator(seed) {
  const random = seededRandom(seed);
  const leaf = () => D.parse(random.pick(["x", "y", "z", "xy", "ε", "{2}x", "{-1/3}", "ε - y", '"?" + "😀"']));

  function expression(depth, inverses = true) {
    if (depth === 0) return leaf();
    const [a, b] = [expression(depth - 1, inverses), expression(random.below(depth), inverses)];
    const choice = random.below(inverses ? 5 : 3);
    return choice < 3 ? [sum, minus, product][choice](a, b) : isZero(a) ? b : product(b, inverse(a));
  }

  function nonzero(depth) {
    const candidate = expression(depth);
    return isZero(candidate) ? nonzero(depth) : candidate;
  }

  const anywhere = [
    (a) => a,
    (a, c = expression(1)) => minus(sum(c, a), c),
    (a, c = nonzero(1)) => product(inverse(c), product(c, a)),
    (a, c = nonzero(1)) => product(product(a, inverse(c)), c),
    (a, c = expression(1)) => minus(product(a, sum(c, D.one)), product(a, c)),
    (a, c = nonzero(0)) => (isZero(a) ? a : product(inverse(product(c, inverse(a))), c)),
  ];

  function byAxiom(node, a, b) {
    if (node.kind === "sum") return a.kind === "sum" ? sum(a.left, sum(b, a.right)) : sum(b, a);
    if (b.kind === "sum") return sum(product(a, b.left), product(a, b.right));
    if (a.kind === "sum") return sum(product(a.left, b), product(a.right, b));
    return a.kind === "product" ? product(a.left, product(a.right, b)) : product(a, b);
  }

  /** An equal expression, by the axioms of a division ring. */
  function rewrite(node) {
    let result = node;
    if (node.kind === "power" && node.exponent === -1) {
      const base = rewrite(node.base);
      result = base.kind === "product" ? product(inverse(base.right), inverse(base.left)) : inverse(base);
    } else if (node.kind === "sum" || node.kind === "product") {
      result = byAxiom(node, rewrite(node.left), rewrite(node.right));
    }
    return random.pick(anywhere)(result);
  }

  return { expression, nonzero, rewrite };
}

/** The standard polynomial Sₙ in n letters. It vanishes on all matrices of size n/2. */
export function standardPolynomial(letters, known = new Map([["", D.one]])) {
  if (!known.has(letters)) {
    const term = (x, i) => product(D.parse(i % 2 ? `-${x}` : x), standardPolynomial(letters.replace(x, ""), known));
    known.set(letters, sum(...[...letters].map(term)));
  }
  return known.get(letters);
}
