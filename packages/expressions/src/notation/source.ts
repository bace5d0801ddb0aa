import { InputError, LimitError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { createLexer } from "leac";
import type { Expression } from "../expression.js";
import { SYMBOL } from "./symbols.js";

/** Text that is no expression. The message points at the place. */
export class ExpressionSyntaxError extends InputError {
  override name = "ExpressionSyntaxError";

  constructor(
    problem: string,
    text: string,
    /** Where the fault is, in UTF-16 code units from 0. */
    readonly offset: number,
  ) {
    super(`${problem} ${place(text, offset)}`);
  }
}

/** A position in words, with the text that starts there. */
export function place(text: string, offset: number): string {
  if (offset >= text.length) return "at the end";
  let characters = 1;
  for (let at = 0; at < offset; at += text.codePointAt(at)! > 0xffff ? 2 : 1) characters++;
  return `at character ${characters}: ${quote([...text.slice(offset, offset + 40)].slice(0, 20).join(""))}`;
}

export interface Token {
  readonly name: string;
  readonly text: string;
  readonly offset: number;
  /** For a bracket that has been read as a whole. */
  readonly value?: Expression;
}

// Each token is an object, so this bounds the memory of parsing.
const MAX_TOKENS = 2 ** 21;

const LETTER = String.raw`${SYMBOL.source}\p{M}*`;
const PIECE = new RegExp(String.raw`(?:${LETTER}){1,1000}|\S`, "gu");

const lex = createLexer([
  { name: "space", regex: /\s+/, discard: true },
  // An exponent belongs to the last letter alone, so a run stops short of that.
  { name: "word", regex: new RegExp(String.raw`(?:${LETTER}){2,1000}(?!\p{M}|\s*[\^⁻⁰¹²³⁴-⁹])|${LETTER}`, "u") },
  { name: "sign", regex: /[-+−]/ },
  { name: "dot", regex: /[·⋅]/ },
  { name: "exponent", regex: /\^\s*(?:[-−]?\d+|\([-−]?\d+\)|\{[-−]?\d+\})|⁻?[⁰¹²³⁴-⁹]+/ },
  { name: "ε", regex: /[εϵ]/ },
  { name: "quoted", regex: /"[^"\\]*(?:\\.[^"\\]*)*"/ },
  { name: "count", regex: /\{[^{}]*\}/ },
  { name: "definition", regex: /\[\w+\](?=\s*=)/ },
  { name: "name", regex: /\[\w+\]/ },
  ...[..."()∅;="].map((name) => ({ name })),
]);

const PROBLEMS: Record<string, string> = {
  '"': "the quotation is never closed",
  "{": "the count is never closed",
  "^": "expected a whole number after ^",
  "⁻": "expected a whole number after ⁻",
  "*": "a product is written xy or x·y; found *",
  "/": "write x y^-1 to divide, or {3/2} for a count; found /",
};

export function tokenize(text: string): Token[] {
  if (text.length > MAX_TOKENS) {
    const pieces = text.matchAll(PIECE);
    for (let count = 0; !pieces.next().done; count++) {
      if (count === MAX_TOKENS) throw new LimitError("size", `an expression has at most ${MAX_TOKENS} words and signs`);
    }
  }
  const { tokens, offset, complete } = lex(text);
  if (complete) return tokens;
  const problem = PROBLEMS[text[offset]] ?? "only letters and digits stand for themselves; use double quotes";
  throw new ExpressionSyntaxError(problem, text, offset);
}
