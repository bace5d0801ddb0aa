// An output that is made from the input symbol is shown as a rule, such as `«%» HEX`, so that many arcs share one line.
import { applyRule, isCopy, type CharSet, type Rule as ArcRule } from "@fstlearn/words";
import { quoted } from "./symbols.js";

/** A word that stands for something made from the input symbol. */
export interface RuleName {
  /** The word. */
  readonly name: string;
  /** Its explanation in the legend, if it needs one. */
  readonly meaning?: string;
}

/** A rule that single letters may turn out to follow. */
export interface Rule extends RuleName {
  /** What it stands for. */
  apply(symbol: string): string;
}

const hex = (symbol: string): string => symbol.codePointAt(0)!.toString(16).padStart(2, "0");

/** The input symbol itself. */
export const COPY: Rule = { name: "copy", apply: (symbol) => symbol };

/** The rules for characters. Of two that fit equally well, the earlier is used. */
export const RULES: readonly Rule[] = [
  COPY,
  { name: "upper", meaning: "the input in upper case", apply: (symbol) => symbol.toUpperCase() },
  { name: "lower", meaning: "the input in lower case", apply: (symbol) => symbol.toLowerCase() },
  { name: "HEX", meaning: "the input's code point, as in 0A", apply: (symbol) => hex(symbol).toUpperCase() },
  { name: "hex", meaning: "the input's code point, as in 0a", apply: hex },
  { name: "decimal", meaning: "the input's code point, as in 10", apply: (symbol) => String(symbol.codePointAt(0)) },
];

/** One way to show an output or a weight. */
export interface Reading {
  /** The text. */
  readonly text: string;
  /** The rules that it uses. */
  readonly rules: readonly RuleName[];
}

/** The ways to show `word` with a rule in place of the last, the first or every occurrence of what the rule makes. */
export function readingsBy(rule: Rule, word: string, symbol: string): Reading[] {
  const made = rule.apply(symbol);
  const pieces = word.split(made);
  if (pieces.length === 1) return [];
  const last = [pieces.slice(0, -1).join(made), pieces.at(-1)!];
  const first = [pieces[0], pieces.slice(1).join(made)];
  return (pieces.length === 2 ? [pieces] : [last, first, pieces]).map((cut) => {
    const parts = cut.flatMap((piece) => (piece ? [rule.name, quoted(piece)] : [rule.name]));
    return { text: parts.slice(1).join(" "), rules: [rule] };
  });
}

/** How a drawing calls a rule of a class with these members. */
export function nameOfRule(rule: ArcRule, members: CharSet): RuleName {
  if (isCopy(rule)) return COPY;
  const agrees = ({ apply }: Rule): boolean => {
    for (const code of members) if (apply(String.fromCodePoint(code)) !== applyRule(rule, code)) return false;
    return true;
  };
  const known = (rule.kind === "digits" ? [] : RULES).find(agrees);
  if (known) return known;
  if (rule.kind === "shift") {
    const name = `copy${rule.by > 0 ? "+" : "−"}${Math.abs(rule.by)}`;
    return {
      name,
      meaning: `the character ${Math.abs(rule.by)} code points ${rule.by > 0 ? "after" : "before"} the input`,
    };
  }
  if (rule.kind === "digits") {
    const { of, unit, radix, width, upper } = rule;
    const base = radix === 16 ? (upper ? "HEX" : "hex") : radix === 10 ? "decimal" : `base${radix}-`;
    const [short, long] = { code: ["", "code point"], utf8: ["byte", "UTF-8 byte"], utf16: ["unit", "UTF-16 unit"] }[
      of
    ];
    const [name, what] = short ? [`(${short}${unit + 1})`, `${long} ${unit + 1}`] : ["", long];
    return {
      name: `${base}${width}${name}`,
      meaning: `the input's ${what}, in ${width} or more digits of base ${radix}`,
    };
  }
  if (rule.kind === "bits")
    return { name: "bits", meaning: "text that some bits of the input choose, as the model file lists it" };
  return { name: "table", meaning: "text for each input, as the model file lists it" };
}
