// Thompson's construction. What a character or class matches is left to the running engine's own RegExp, so a pattern
// knows the same Unicode version and case folding as the code that it is about.
import type { AST } from "@eslint-community/regexpp";
import { InputError, LimitError } from "@fstlearn/algebra";

/** A state of a nondeterministic automaton. A test passes without reading, going by the character ahead or behind. */
export type Node =
  | { readonly kind: "match" }
  | { readonly kind: "fork"; readonly targets: number[] }
  | { readonly kind: "read"; readonly characters: RegExp; readonly target: number }
  | {
      readonly kind: "ahead" | "behind";
      readonly characters: RegExp;
      readonly negate: boolean;
      readonly target: number;
    };

/** The node at which a match ends. */
export const MATCH = 0;

/** The most nodes that a pattern may have, with its repeats written out. Each character read may visit them all. */
const MAX_NODES = 100_000;

/** Whether a part of a lookaround always takes exactly one character. */
function isOneCharacter(node: AST.Element | AST.Alternative): boolean {
  if (node.type === "Alternative") return node.elements.length === 1 && isOneCharacter(node.elements[0]);
  if (node.type === "Group" || node.type === "CapturingGroup") return node.alternatives.every(isOneCharacter);
  if (node.type === "Quantifier") return node.min === 1 && node.max === 1 && isOneCharacter(node.element);
  return node.type !== "Assertion" && node.type !== "Backreference";
}

/** The automaton of a regular expression with these flags. */
export function buildNodes(pattern: AST.Pattern, flags: string): { nodes: Node[]; start: number } {
  const nodes: Node[] = [{ kind: "match" }];
  const classes = new Map<string, RegExp>();

  function classOf(source: string): RegExp {
    if (!classes.has(source)) classes.set(source, new RegExp(`^(?:${source})$`, flags.replace(/[^isuv]/g, "")));
    return classes.get(source)!;
  }

  function add(node: Node): number {
    if (nodes.length < MAX_NODES) return nodes.push(node) - 1;
    throw new LimitError("size", `the pattern has more than ${MAX_NODES} parts, with its repeats written out`);
  }

  // Each of these takes the node that follows, and returns the node that starts.
  const choose = (alternatives: readonly AST.Alternative[], target: number): number =>
    add({
      kind: "fork",
      targets: alternatives.map(({ elements }) =>
        elements.reduceRight((next, element) => build(element, next), target),
      ),
    });

  const look = (kind: "ahead" | "behind", source: string, negate: boolean, target: number): number =>
    add({ kind, characters: classOf(source), negate, target });

  function repeat({ element, min, max }: AST.Quantifier, target: number): number {
    let start = target;
    if (max === Infinity) {
      const targets = [target];
      start = add({ kind: "fork", targets });
      targets.push(build(element, start));
    } else {
      for (let i = min; i < max; i++) start = add({ kind: "fork", targets: [target, build(element, start)] });
    }
    for (let i = 0; i < min; i++) start = build(element, start);
    return start;
  }

  function assert(assertion: AST.Assertion, target: number): number {
    switch (assertion.kind) {
      case "start":
      case "end": {
        const inLine = flags.includes("m") ? "[^\\n\\r\\u2028\\u2029]" : ".";
        return look(assertion.kind === "start" ? "behind" : "ahead", inLine, true, target);
      }
      case "word": {
        const after = (isWord: boolean): number =>
          look("behind", "\\w", !isWord, look("ahead", "\\w", isWord !== assertion.negate, target));
        return add({ kind: "fork", targets: [after(true), after(false)] });
      }
      default: {
        const { kind, alternatives, negate } = assertion;
        if (!alternatives.every(isOneCharacter))
          throw new InputError("a lookahead or lookbehind can test only one character");
        return look(
          kind === "lookahead" ? "ahead" : "behind",
          alternatives.map(({ raw }) => raw).join("|"),
          negate,
          target,
        );
      }
    }
  }

  function build(element: AST.Element, target: number): number {
    switch (element.type) {
      case "Group":
      case "CapturingGroup":
        return choose(element.alternatives, target);
      case "Quantifier":
        return repeat(element, target);
      case "Assertion":
        return assert(element, target);
      case "Backreference":
        throw new InputError("it holds a backreference");
      default:
        return add({ kind: "read", characters: classOf(element.raw), target });
    }
  }

  return { start: choose(pattern.alternatives, MATCH), nodes };
}
