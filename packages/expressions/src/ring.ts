import type { DivisionRing } from "@fstlearn/algebra";
import { add, multiply, one, scale, zero } from "./arithmetic.js";
import { vanishes } from "./decide.js";
import type { Expression } from "./expression.js";
import { formatExpression } from "./notation/format.js";
import { parseExpression } from "./notation/parse.js";
import { power } from "./power.js";

/**
 * The paper's division ring of string expressions: the free skew field over ℚ. `equals` proves its answer either way.
 * Past the size limits it throws a `LimitError`, and so may `inverse` and `parse`, which must rule out ∅.
 */
export const expressions: DivisionRing<Expression> = {
  name: "expressions",
  zero,
  one,
  add,
  multiply,
  negate: (value) => scale(-1, value),
  inverse: (value) => power(value, -1),
  equals: (left, right) => left === right || vanishes(add(left, scale(-1, right))),
  format: formatExpression,
  parse: parseExpression,
  // Only this package makes nodes, so their shape is enough. Reading one back would take a proof of equality.
  contains: (value) => typeof value === "object" && value !== null && "kind" in value && "hasInverse" in value,
};
