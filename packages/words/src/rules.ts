// An arc that reads a class of characters may write something that is made from the character read. A rule says what.
// Each is plain arithmetic or a table, so it means the same under every version of Unicode.
import type { Word } from "./word.js";

/** Makes text from a character. That text never holds half a character. */
export type Rule =
  /** The character whose code point is so much higher. With 0, a copy. */
  | { readonly kind: "shift"; readonly by: number }
  /** The code point, or one of its code units counted from 0, as a number of at least `width` digits. */
  | {
      readonly kind: "digits";
      readonly of: "code" | "utf8" | "utf16";
      readonly unit: number;
      readonly radix: number;
      readonly width: number;
      readonly upper: boolean;
    }
  /** The output that some bits of the code point choose: all but the lowest `dropped`, modulo the number of outputs. */
  | { readonly kind: "bits"; readonly dropped: number; readonly outputs: readonly string[] }
  /** An output for each member of the class. */
  | { readonly kind: "table"; readonly outputs: Pick<ReadonlyMap<number, string>, "get"> }
  /** `second`, on the character at this position of what `first` makes. */
  | { readonly kind: "chain"; readonly first: Rule; readonly at: number; readonly second: Rule }
  /** What `rule` makes, last character first. */
  | { readonly kind: "reversed"; readonly rule: Rule };

/** A part of an arc's output: text, or a rule of the character read. */
export type Piece = string | Rule;

/** The rule that writes the character read. */
export const COPY: Rule = { kind: "shift", by: 0 };

/** Whether a piece writes the character read. */
export const isCopy = (piece: Piece): boolean => typeof piece !== "string" && piece.kind === "shift" && piece.by === 0;

/** What a rule gives where it is not defined. */
const UNDEFINED = "\ufffd";

function unitOf(code: number, of: "code" | "utf8" | "utf16", unit: number): number | undefined {
  if (of === "code" || code < (of === "utf8" ? 0x80 : 0x10000)) return unit === 0 ? code : undefined;
  if (of === "utf16") return unit === 0 ? 0xd7c0 + (code >> 10) : unit === 1 ? 0xdc00 + (code & 0x3ff) : undefined;
  const last = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const bits = code >> (6 * (last - unit));
  return unit > last ? undefined : unit > 0 ? 0x80 | (bits & 0x3f) : ((0xff80 >> last) & 0xff) | bits;
}

/** The digits of numbers below 2^16, by radix, width and case. Making them anew takes five times as long. */
const knownDigits: (string[] | undefined)[] = [];

function digitsOf(value: number, radix: number, width: number, upper: boolean): string {
  const known =
    value < 0x10000 ? (knownDigits[128 * width + 2 * radix + Number(upper)] ??= new Array<string>(0x10000)) : undefined;
  let digits = known?.[value];
  if (digits !== undefined) return digits;
  digits = value.toString(radix).padStart(width, "0");
  if (upper) digits = digits.toUpperCase();
  return known ? (known[value] = digits) : digits;
}

/** What a rule makes of a code point. */
export function applyRule(rule: Rule, code: number): string {
  switch (rule.kind) {
    case "shift": {
      const shifted = code + rule.by;
      return shifted < 0 || shifted > 0x10ffff || shifted >> 11 === 0xd800 >> 11
        ? UNDEFINED
        : String.fromCodePoint(shifted);
    }
    case "digits": {
      const value = unitOf(code, rule.of, rule.unit);
      return value === undefined ? UNDEFINED : digitsOf(value, rule.radix, rule.width, rule.upper);
    }
    case "bits":
      return rule.outputs[(code >> rule.dropped) % rule.outputs.length] ?? UNDEFINED;
    case "table":
      return rule.outputs.get(code) ?? UNDEFINED;
    case "chain":
      return applyRule(rule.second, ([...applyRule(rule.first, code)][rule.at] ?? UNDEFINED).codePointAt(0)!);
    case "reversed":
      return [...applyRule(rule.rule, code)].reverse().join("");
  }
}

/** What some pieces write for a code point. */
export function spellPieces(pieces: readonly Piece[], code: number): string {
  let text = "";
  for (const piece of pieces) text += typeof piece === "string" ? piece : applyRule(piece, code);
  return text;
}

const tableNumbers = new WeakMap<object, number>();
let tables = 0;

/** Text that is equal for two rules only if they make the same. */
export function keyOfRule(rule: Rule): string {
  if (rule.kind === "chain") return `(${keyOfRule(rule.first)} ${rule.at} ${keyOfRule(rule.second)})`;
  if (rule.kind === "reversed") return `-${keyOfRule(rule.rule)}`;
  if (rule.kind === "shift") return `+${rule.by}`;
  if (rule.kind === "digits") return [rule.of, rule.unit, rule.radix, rule.width, rule.upper].join();
  if (rule.kind === "bits") return rule.dropped + JSON.stringify(rule.outputs);
  if (!tableNumbers.has(rule.outputs)) tableNumbers.set(rule.outputs, tables++);
  return `#${tableNumbers.get(rule.outputs)}`;
}

// In the words on a class's arcs, this code point plus k stands for the class's rule number k. So words stay strings.
const FIRST_PLACEHOLDER = 0x100000;
const PLACEHOLDER = /([\u{100000}-\u{10ffff}])/u;

/** The pieces of a word on an arc whose letter has these rules. */
export function piecesOf(word: Word, rules: readonly Rule[]): Piece[] {
  const parts = rules.length > 0 ? word.split(PLACEHOLDER) : [word];
  return parts
    .map((part, i) => (i % 2 === 1 && rules[part.codePointAt(0)! - FIRST_PLACEHOLDER]) || part)
    .filter(Boolean);
}

/** Collects the rules of one class, and writes pieces as the words of its arcs. */
export class RuleList {
  /** The rules so far, each once. */
  readonly rules: Rule[] = [];
  private readonly placeholders = new Map<string, Word>();

  /** The word for some pieces. */
  wordOf(pieces: readonly Piece[]): Word {
    // Text that looks like a placeholder is written by a rule with one output.
    const ofText = (text: string): Word =>
      text
        .split(PLACEHOLDER)
        .map((part, i) => (i % 2 === 1 ? this.placeholderOf({ kind: "bits", dropped: 0, outputs: [part] }) : part))
        .join("");
    return pieces.map((piece) => (typeof piece === "string" ? ofText(piece) : this.placeholderOf(piece))).join("");
  }

  private placeholderOf(rule: Rule): Word {
    const key = keyOfRule(rule);
    if (!this.placeholders.has(key)) {
      this.placeholders.set(key, String.fromCodePoint(FIRST_PLACEHOLDER + this.rules.push(rule) - 1));
    }
    return this.placeholders.get(key)!;
  }
}
