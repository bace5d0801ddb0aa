import { InputError, LimitError } from "@fstlearn/algebra";
import { StepBudget } from "@fstlearn/contracts";
import { Alphabet, CharSet, quote } from "@fstlearn/words";
import { withoutLastHalf } from "../../constructions/halves.js";
import { Numbering } from "../../constructions/numbering.js";
import { buildNodes, MATCH, type Node } from "./nodes.js";
import type { Filter, Pattern } from "../../constructions/pattern.js";

/** How to read a regular expression. */
export interface PatternOptions {
  /** Whether the whole text must match. By default a match anywhere counts, as in `RegExp.prototype.test`. */
  readonly whole?: boolean;
  /** Whether to take the texts that do not match instead. */
  readonly negate?: boolean;
  /** Whether letters match in either case, as with the flag `i`. */
  readonly ignoreCase?: boolean;
}

/** The nodes that the last character led to, and the tests behind that it passes. */
interface Subset {
  readonly active: readonly number[];
  readonly passed: readonly number[];
}

/** Some seconds of work. */
const MAX_STEPS = 100_000_000;

/** Whether a test passes beside a character, or at an end of the text. */
const passes = (node: Node, character: string | undefined): boolean =>
  "negate" in node && node.negate !== (character !== undefined && node.characters.test(character));

/** The subset construction, done only for the characters that are read. */
function lazySubsets(nodes: readonly Node[], start: number, { whole, negate = false }: PatternOptions): Filter {
  const budget = new StepBudget(MAX_STEPS);
  const testsBehind = [...nodes.keys()].filter((id) => nodes[id].kind === "behind");
  const subsets = new Numbering<Subset>(({ active, passed }) => `${active.join()};${passed.join()}`);
  const stateOf = (active: Iterable<number>, character?: string): number =>
    subsets.numberOf({
      active: [...active].sort((a, b) => a - b),
      passed: testsBehind.filter((id) => passes(nodes[id], character)),
    });
  stateOf([start]);

  function closure({ active, passed }: Subset, ahead?: string): Set<number> {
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

  function read(state: number, character: string): number {
    const reached = closure(subsets.values[state], character);
    if (!whole && reached.has(MATCH)) return stateOf([MATCH]);
    const active = new Set(whole ? [] : [start]);
    for (const id of reached) {
      const node = nodes[id];
      if (node.kind === "read" && node.characters.test(character)) active.add(node.target);
    }
    return stateOf(active, character);
  }

  const moves: Record<string, number>[] = [];
  return {
    next(state, text) {
      for (const character of text) state = (moves[state] ??= {})[character] ??= read(state, character);
      return negate || subsets.values[state].active.length > 0 ? state : undefined;
    },
    accepts: (state) => closure(subsets.values[state]).has(MATCH) !== negate,
  };
}

/** The coarsest classes whose members pass the same tests. */
function alphabetOf(nodes: readonly Node[]): Alphabet {
  const tests = new Set(nodes.flatMap((node) => ("characters" in node ? node.characters : [])));
  // Each test is anchored at both ends.
  const sets = Array.from(tests, ({ source, flags }) => CharSet.all.matching({ source: source.slice(1, -1), flags }));
  return sets
    .filter(({ size }) => size > 0)
    .reduce((alphabet, set) => alphabet.cutBy(Alphabet.ofClasses([set])), Alphabet.ofClasses([CharSet.all]));
}

/** The same texts, for pieces that may end in the middle of a character. */
function joiningHalves(pattern: Filter): Filter {
  const states = new Numbering<[state: number, half: string]>(([state, half]) => (half ? half + state : state));
  states.numberOf([0, ""]);
  return {
    next(from, text) {
      const [state, held] = states.values[from];
      const [whole, half] = withoutLastHalf(held + text);
      const next = pattern.next(state, whole);
      return next === undefined ? next : states.numberOf([next, half]);
    },
    accepts(from) {
      const last = pattern.next(...states.values[from]);
      return last !== undefined && pattern.accepts(last);
    },
  };
}

/**
 * Compiles a JavaScript regular expression. It reads code points, as with the flag `u`, and its dot matches line ends,
 * as with `s`. A lookaround can test only one character. The parser is loaded on the first call.
 */
export async function compilePattern(
  expression: string | Pick<RegExp, "source" | "flags">,
  options: PatternOptions = {},
): Promise<Pattern> {
  const { RegExpParser, visitRegExpAST } = await import("@eslint-community/regexpp");
  const { source, flags: given } = typeof expression === "string" ? { source: expression, flags: "" } : expression;
  if (given.includes("y")) throw new InputError("a pattern cannot have the flag y; start it with ^");
  const unicodeSets = given.includes("v");
  const flags = [...new Set(`${given}s${unicodeSets ? "" : "u"}${options.ignoreCase ? "i" : ""}`)].join("");
  const refuse = (reason: string): never => {
    throw new InputError(reason);
  };
  try {
    const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode: !unicodeSets, unicodeSets });
    visitRegExpAST(pattern, {
      onModifiersEnter: () => refuse("it changes flags inside a group"),
      onClassStringDisjunctionEnter: () => refuse("a class holds strings; write them as alternatives"),
      onCharacterSetEnter: (set) => set.kind === "property" && set.strings && refuse(`${set.raw} holds strings`),
    });
    const { nodes, start } = buildNodes(pattern, flags);
    let alphabet: Alphabet | undefined;
    return {
      ...joiningHalves(lazySubsets(nodes, start, options)),
      // Only a machine with classes needs it, and it takes a pass over Unicode for each class of the pattern.
      get alphabet() {
        return (alphabet ??= alphabetOf(nodes));
      },
    };
  } catch (cause) {
    if (cause instanceof LimitError) throw cause;
    const reason =
      cause instanceof RangeError ? "it is nested too deeply" : (cause as Error).message.split(": ").at(-1)!;
    throw new InputError(`${quote(source, 60)} is not a usable pattern: ${reason}`, { cause });
  }
}
