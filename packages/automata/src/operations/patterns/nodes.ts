// Thompson's construction on refa's syntax tree. refa's own automata have no assertions, and so no ^, $ or \b.
import { InputError, LimitError } from "@fstlearn/algebra";
import type { CharSet, Concatenation, Element, NoParent, Quantifier } from "refa";

/** A state of a nondeterministic automaton. A test passes without reading, going by the character ahead or behind. */
export type Node =
  | { readonly kind: "match" }
  | { readonly kind: "fork"; readonly targets: number[] }
  | { readonly kind: "read"; readonly characters: CharSet; readonly target: number }
  | { readonly kind: "ahead" | "behind"; readonly sets: CharSet[]; readonly negate: boolean; readonly target: number };

/** The node at which a match ends. */
export const MATCH = 0;

/** The most nodes that a pattern may have, with its repeats written out. */
export const MAX_NODES = 100_000;

type Alternatives = readonly NoParent<Concatenation>[];

function singleCharacter({ elements }: NoParent<Concatenation>): CharSet {
  if (elements.length === 1 && elements[0].type === "CharacterClass") return elements[0].characters;
  throw new InputError("a lookahead or lookbehind in a pattern can test only one character");
}

/** The automaton of a regular expression. */
export function buildNodes(expression: Alternatives): { nodes: Node[]; start: number } {
  const nodes: Node[] = [{ kind: "match" }];

  function add(node: Node): number {
    if (nodes.length < MAX_NODES) return nodes.push(node) - 1;
    throw new LimitError("size", `the pattern has more than ${MAX_NODES} parts, with its repeats written out`);
  }

  // Each of these takes the node that follows, and returns the node that starts.
  const choose = (alternatives: Alternatives, target: number): number =>
    add({
      kind: "fork",
      targets: alternatives.map(({ elements }) =>
        elements.reduceRight((next, element) => build(element, next), target),
      ),
    });

  function repeat({ alternatives, min, max }: NoParent<Quantifier>, target: number): number {
    let start = target;
    if (max === Infinity) {
      const targets = [target];
      start = add({ kind: "fork", targets });
      targets.push(choose(alternatives, start));
    } else {
      for (let i = min; i < max; i++) start = add({ kind: "fork", targets: [target, choose(alternatives, start)] });
    }
    for (let i = 0; i < min; i++) start = choose(alternatives, start);
    return start;
  }

  function build(element: NoParent<Element>, target: number): number {
    switch (element.type) {
      case "CharacterClass":
        return add({ kind: "read", characters: element.characters, target });
      case "Alternation":
        return choose(element.alternatives, target);
      case "Quantifier":
        return repeat(element, target);
      case "Assertion":
        return add({
          kind: element.kind,
          sets: element.alternatives.map(singleCharacter),
          negate: element.negate,
          target,
        });
      case "Unknown":
        throw new InputError("a pattern cannot hold a backreference");
    }
  }

  return { start: choose(expression, MATCH), nodes };
}
