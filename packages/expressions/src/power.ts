import { DivisionByZeroError, InputError, LimitError } from "@fstlearn/algebra";
import { raise } from "./arithmetic.js";
import { vanishes } from "./decide.js";
import type { Expression } from "./expression.js";

/** `base` to a whole power. A negative power of anything equal to ∅ throws a `DivisionByZeroError`. */
export function power(base: Expression, exponent: number): Expression {
  if (Math.abs(exponent) > Number.MAX_SAFE_INTEGER) throw new LimitError("size", "an exponent must be below 2^53");
  if (!Number.isInteger(exponent)) throw new InputError(`the exponent ${exponent} is not a whole number`);
  if (exponent < 0 && vanishes(base)) throw new DivisionByZeroError("cannot invert an expression that equals ∅");
  return raise(base, exponent);
}
