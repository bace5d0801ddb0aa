// Rules as JSON, for model files and exported modules.
import { InputError } from "@fstlearn/algebra";
import { CharSet } from "./char-set.js";
import { applyRule, COPY, type Rule } from "./rules.js";

/** A rule as JSON. A table lists its outputs in the order of the members, with `separator` between them. */
export type StoredRule =
  | { readonly kind: "copy" }
  | Extract<Rule, { kind: "shift" | "digits" | "bits" }>
  | { readonly kind: "table"; readonly separator: string; readonly outputs: string }
  | {
      readonly kind: "chain";
      readonly first: StoredRule;
      readonly at: number;
      /** The characters that `second` is applied to. */
      readonly members: string;
      readonly second: StoredRule;
    }
  | { readonly kind: "reversed"; readonly rule: StoredRule };

/** Up to this many members, a rule that is made of others is plainer as a table. */
const MAX_TABULATED = 4096;

/** The JSON for a rule of a class with these members. */
export function storeRule(rule: Rule, members: CharSet): StoredRule {
  if (rule.kind === "shift") return rule.by === 0 ? { kind: "copy" } : rule;
  if (rule.kind === "digits") return rule;
  if (rule.kind === "bits") return { ...rule, outputs: Array.from(rule.outputs, (output) => output ?? "\ufffd") };
  if (rule.kind === "reversed" && members.size > MAX_TABULATED) return { ...rule, rule: storeRule(rule.rule, members) };
  if (rule.kind === "chain" && members.size > MAX_TABULATED) {
    const between = CharSet.of(
      Array.from(members, (code) => applyRule({ ...rule, second: COPY }, code).codePointAt(0)!),
    );
    const [first, second] = [storeRule(rule.first, members), storeRule(rule.second, between)];
    return { kind: "chain", first, at: rule.at, members: between.format(), second };
  }
  const outputs = Array.from(members, (code) => applyRule(rule, code));
  const unused = CharSet.all.minus(CharSet.ofRuns([[0, 0x7c]])).minus(CharSet.of(outputs.join("")));
  const separator = unused.has(0x7c) ? "|" : String.fromCodePoint(unused.minus(CharSet.parse("0-A5")).at(0));
  return { kind: "table", separator, outputs: outputs.join(separator) };
}

function whole(outputs: readonly string[]): readonly string[] {
  if (outputs.some((output) => /\p{Surrogate}/u.test(output))) throw new InputError("a rule writes half a character");
  return outputs;
}

/** The rule that {@link storeRule} was given. */
export function loadRule(stored: StoredRule, members: CharSet): Rule {
  switch (stored.kind) {
    case "copy":
      return COPY;
    case "bits":
      return { ...stored, outputs: whole(stored.outputs) };
    case "reversed":
      return { ...stored, rule: loadRule(stored.rule, members) };
    case "chain": {
      const [first, second] = [loadRule(stored.first, members), loadRule(stored.second, CharSet.parse(stored.members))];
      return { kind: "chain", first, at: stored.at, second };
    }
    case "table": {
      const listed = whole(stored.outputs.split(stored.separator));
      if (listed.length !== members.size) {
        throw new InputError(`a table has ${listed.length} outputs for ${members.size} characters`);
      }
      const outputs = new Map<number, string>();
      members.forEach((code) => outputs.set(code, listed[outputs.size]));
      return { kind: "table", outputs };
    }
    default:
      return stored;
  }
}
