import { DivisionByZeroError, LimitError, rationals, type Rational } from "@fstlearn/algebra";
import { multisets } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import * as p from "peberminta";
import { addAll, constant, multiply, one, scale, zero } from "../arithmetic.js";
import { multisetNode, type Expression } from "../expression.js";
import { MAX_COUNT_BITS } from "../limits.js";
import { power } from "../power.js";
import { ExpressionSyntaxError, place, tokenize, type Token } from "./source.js";
import { readExponent } from "./symbols.js";

interface Context {
  readonly text: string;
  /** The offset just past the tokens being read. */
  readonly end: number;
  readonly names: ReadonlyMap<string, Expression>;
}
type Parser<T> = p.Parser<Token, Context, T>;

function readQuoted({ text, offset }: Token, context: Context): Word {
  try {
    const word = JSON.parse(text) as string;
    if (!/\p{Surrogate}/u.test(word)) return word;
  } catch {
    throw new ExpressionSyntaxError("expected a quotation with JSON's escapes", context.text, offset);
  }
  throw new ExpressionSyntaxError("the quotation holds half of a character", context.text, offset);
}

function readCount({ text, offset }: Token, context: Context): Rational {
  if (text.length > MAX_COUNT_BITS) throw new LimitError("size", `a count has more than ${MAX_COUNT_BITS} bits`);
  try {
    return rationals.parse(text.slice(1, -1).trim());
  } catch (error) {
    if (error instanceof DivisionByZeroError)
      throw new DivisionByZeroError(`division by zero ${place(context.text, offset)}`);
    throw new ExpressionSyntaxError("expected a count such as {3} or {-1/2}", context.text, offset);
  }
}

function readName({ text, offset }: Token, context: Context): Expression {
  const value = context.names.get(text);
  if (!value) throw new ExpressionSyntaxError("brackets are round, and this name is not defined", context.text, offset);
  return value;
}

function applyExponent(base: Expression, { text, offset }: Token, context: Context): Expression {
  try {
    return power(base, readExponent(text));
  } catch (error) {
    if (!(error instanceof DivisionByZeroError)) throw error;
    throw new DivisionByZeroError(`${error.message} ${place(context.text, offset)}`);
  }
}

const ATOMS: Partial<Record<string, (token: Token, context: Context) => Expression>> = {
  word: ({ text }) => multisetNode(multisets.term(text)),
  quoted: (token, context) => multisetNode(multisets.term(readQuoted(token, context))),
  count: (token, context) => constant(readCount(token, context)),
  name: readName,
  ε: () => one,
  "∅": () => zero,
};

const named = (name: string): Parser<Token> => p.token((token) => (token.name === name ? token : undefined));

const required = <T>(parser: Parser<T>, problem: string): p.Matcher<Token, Context, T> =>
  p.eitherOr(parser, ({ tokens, options }, at): p.Match<T> => {
    throw new ExpressionSyntaxError(problem, options.text, tokens[at]?.offset ?? options.end);
  });

// The grammar between brackets: sum = signs product (sign signs product)*, product = factor ("·"? factor)*.
const atom: Parser<Expression> = p.token((token, { options }) => token.value ?? ATOMS[token.name]?.(token, options));
const factor = p.leftAssoc1(
  atom,
  p.map(
    named("exponent"),
    (token, { options }) =>
      (base: Expression) =>
        applyExponent(base, token, options),
  ),
);
const operand = required(factor, "expected a symbol, ε, ∅ or a bracket");
const nextFactor = p.eitherOr(p.right(named("dot"), operand), factor);
const product = p.chain(operand, (first) => p.reduceLeft(first, nextFactor, multiply));
const summand = p.ab(p.many(named("sign")), product, (signs, value) =>
  scale(signs.filter(({ text }) => text !== "+").length % 2 === 0 ? 1 : -1, value),
);
const sum = p.ab(summand, p.many(p.right(p.ahead(named("sign")), summand)), (first, rest) => addAll([first, ...rest]));
const wholeSum = p.left(sum, required(p.end, "expected +, - or another factor"));

/** Reads the paper's notation. Each bracket is read when it closes, so any depth of nesting takes no stack. */
export function parseExpression(text: string): Expression {
  const names = new Map<string, Expression>();
  const pending: Token[] = [];
  const opened: number[] = [];

  function readFrom(start: number, end: number): Expression {
    if (opened.length > 0 && start <= opened.at(-1)!) {
      throw new ExpressionSyntaxError("the bracket is never closed", text, pending[opened.at(-1)!].offset);
    }
    return p.parse(wholeSum, pending.splice(start), { text, end, names });
  }

  for (const token of tokenize(text)) {
    if (token.name === ")") {
      if (opened.length === 0) throw new ExpressionSyntaxError("the bracket was never opened", text, token.offset);
      const value = readFrom(opened.pop()! + 1, token.offset);
      pending.push({ ...pending.pop()!, value });
    } else if (token.name === ";" && pending[0]?.name === "definition") {
      const value = readFrom(2, token.offset);
      names.set(pending.splice(0)[0].text, value);
    } else {
      if (token.name === "(") opened.push(pending.length);
      pending.push(token);
    }
  }
  if (pending[0]?.name === "definition")
    throw new ExpressionSyntaxError("expected ; after the definition", text, text.length);
  return readFrom(0, text.length);
}
