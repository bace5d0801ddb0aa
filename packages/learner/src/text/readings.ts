// Reads what one character writes as constants and rules. A wrong reading only fails to predict other characters.
import { applyRule, COPY, type Piece, type Rule } from "@fstlearn/words";

const caseRule = (change: (character: string) => string): Rule => ({
  kind: "table",
  outputs: { get: (code) => change(String.fromCodePoint(code)) },
});

/** The running engine's case mappings. They are stored as tables. */
export const CASE_RULES = [caseRule((text) => text.toLowerCase()), caseRule((text) => text.toUpperCase())];

type Digits = Extract<Rule, { kind: "digits" }>;

const NOTATIONS = [
  { radix: 16, upper: true },
  { radix: 16, upper: false },
  { radix: 10, upper: false },
  { radix: 8, upper: false },
  { radix: 2, upper: false },
];
const UNITS = { code: 1, utf16: 2, utf8: 4 };
const DIGIT_RULES = (["code", "utf16", "utf8"] as const).flatMap((of) =>
  Array.from({ length: UNITS[of] }, (_, unit) =>
    NOTATIONS.map((notation): Digits => ({ kind: "digits", of, unit, width: 1, ...notation })),
  ).flat(),
);
/** The most digits that a number is padded to. */
const MAX_WIDTH = 32;

/** The longest image that stands at a position, and among those the first rule that is not in use yet. */
function ruleAt(
  text: string,
  at: number,
  images: readonly (readonly [Rule, string])[],
  used: ReadonlySet<Rule>,
): [Rule, Rule, number] | undefined {
  let digits = at;
  while (text[digits] === "0") digits++;
  let best: [base: Rule, rule: Rule, length: number] | undefined;
  for (const [rule, image] of images) {
    const start = rule.kind !== "digits" ? at : image === "0" ? Math.max(at, digits - 1) : digits;
    const length = start - at + image.length;
    // One digit is too likely to be there by chance.
    if (!text.startsWith(image, start) || (rule.kind === "digits" && (length < 2 || length > MAX_WIDTH))) continue;
    if (best && (length < best[2] || (length === best[2] && !(rule.kind === "digits" && used.has(best[0]))))) continue;
    best = [rule, rule.kind === "digits" && start > at ? { ...rule, width: length } : rule, length];
  }
  return best;
}

/** Pieces that write `text` for the character `code`, with as much as possible left to rules. */
export function readingOf(text: string, code: number): Piece[] {
  const rules = [COPY, ...CASE_RULES, ...(/\d|[a-f]{2}/i.test(text) ? DIGIT_RULES : [])];
  const images = rules
    .map((rule) => [rule, applyRule(rule, code)] as const)
    .filter(([rule, image]) => rule === COPY || image !== "\ufffd");
  const pieces: Piece[] = [];
  const used = new Set<Rule>();
  let constant = 0;
  for (let at = 0; at < text.length;) {
    const [base, rule, length = 1] = ruleAt(text, at, images, used) ?? [];
    if (rule) {
      pieces.push(text.slice(constant, at), rule);
      used.add(base!);
      constant = at + length;
    }
    at += length;
  }
  return [...pieces, text.slice(constant)].filter(Boolean);
}
