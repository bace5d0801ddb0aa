import { InputError } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { Numbering } from "../../constructions/numbering.js";
import { buildNodes, MATCH, MAX_NODES, type Node } from "./nodes.js";
import type { Pattern } from "../../constructions/pattern.js";

/** How to read a regular expression. */
export interface PatternOptions {
  /** Whether the whole text must match. By default a match anywhere counts, as in `RegExp.prototype.test`. */
  readonly whole?: boolean;
  /** Whether to take the texts that do not match instead. */
  readonly negate?: boolean;
}

/** The nodes that the last character led to, and the tests behind that it passes. */
interface Subset {
  readonly active: readonly number[];
  readonly passed: readonly number[];
}

const MAX_STEPS = 100_000_000;

/** Whether a test passes beside a character, or at an end of the text. */
const passes = (node: Node, code: number | undefined): boolean =>
  "sets" in node && node.negate !== (code !== undefined && node.sets.some((set) => set.has(code)));

/** The subset construction, done only for the characters that are read. */
function lazySubsets(nodes: readonly Node[], start: number, { whole, negate = false }: PatternOptions): Pattern {
  const budget = new StepBudget(MAX_STEPS);
  const testsBehind = [...nodes.keys()].filter((id) => nodes[id].kind === "behind");
  const subsets = new Numbering<Subset>(({ active, passed }) => `${active.join()};${passed.join()}`);
  const stateOf = (active: Iterable<number>, code?: number): number =>
    subsets.numberOf({
      active: [...active].sort((a, b) => a - b),
      passed: testsBehind.filter((id) => passes(nodes[id], code)),
    });
  stateOf([start]);

  function closure({ active, passed }: Subset, ahead?: number): Set<number> {
    const reached = new Set(active);
    for (const id of reached) {
      const node = nodes[id];
      if (node.kind === "fork") for (const target of node.targets) reached.add(target);
      if (node.kind === "ahead" && passes(node, ahead)) reached.add(node.target);
      if (node.kind === "behind" && passed.includes(id)) reached.add(node.target);
    }
    budget.spend(reached.size + testsBehind.length);
    return reached;
  }

  function read(state: number, code: number): number {
    const reached = closure(subsets.values[state], code);
    if (!whole && reached.has(MATCH)) return stateOf([MATCH]);
    const active = new Set(whole ? [] : [start]);
    for (const id of reached) {
      const node = nodes[id];
      if (node.kind === "read" && node.characters.has(code)) active.add(node.target);
    }
    return stateOf(active, code);
  }

  const moves: Record<string, number>[] = [];
  return {
    next(state, text) {
      for (const character of text) state = (moves[state] ??= {})[character] ??= read(state, character.codePointAt(0)!);
      return negate || subsets.values[state].active.length > 0 ? state : undefined;
    },
    accepts: (state) => closure(subsets.values[state]).has(MATCH) !== negate,
  };
}

/**
 * Compiles a JavaScript regular expression. It reads code points, as with the flag `u`, and its dot matches line ends,
 * as with `s`. A lookaround can test only one character. The parser is large, so it is loaded on the first call.
 */
export async function compilePattern(expression: string | RegExp, options: PatternOptions = {}): Promise<Pattern> {
  const { JS } = (await import("refa")).default;
  const { source, flags } = typeof expression === "string" ? { source: expression, flags: "" } : expression;
  if (flags.includes("y")) throw new InputError("a pattern cannot have the flag y; start it with ^");
  let alternatives;
  try {
    const parser = JS.Parser.fromLiteral({
      source,
      flags: flags.replace(/[su]/g, "") + (flags.includes("v") ? "s" : "su"),
    });
    ({ alternatives } = parser.parse({
      backreferences: "unknown",
      maxBackreferenceWords: 0,
      maxNodes: MAX_NODES,
    }).expression);
  } catch (cause) {
    const reason =
      cause instanceof RangeError ? "it is nested too deeply" : (cause as Error).message.split(": ").at(-1)!;
    throw new InputError(`${quote(source, 60)} is not a usable pattern: ${reason}`, { cause });
  }
  const { nodes, start } = buildNodes(alternatives);
  return lazySubsets(nodes, start, options);
}
