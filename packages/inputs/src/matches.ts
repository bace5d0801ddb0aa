import { RegExpParser, visitRegExpAST, type AST } from "@eslint-community/regexpp";
import type { Random } from "@fstlearn/algebra";
import type { PatternClue } from "@fstlearn/contracts";

/** Nested repeats could otherwise take exponential time. It allows a run of some hundred characters. */
const STEPS_PER_MATCH = 600;
/** Stands where a pattern takes a run of characters. No text holds it alone. */
const GAP = "\udfff";

type OneOfMany = AST.CharacterClass | AST.CharacterSet | AST.ExpressionCharacterClass;
/** What to do at some nodes: take this alternative, repeat so often, or write this text. */
type Route = Map<AST.Node, AST.Alternative | number | string>;

const isOneOfMany = (node: AST.Node): node is OneOfMany => /^(Expression)?Character(Class|Set)$/.test(node.type);

function edgesOf(node: OneOfMany): number[] {
  if (node.type !== "CharacterClass") return [];
  return node.elements.flatMap((element) => {
    if (element.type === "Character") return element.value;
    if (element.type !== "CharacterClassRange") return [];
    return [element.min.value, element.max.value, element.min.value - 1, element.max.value + 1];
  });
}

/** Writes texts that a regular expression matches or just fails to. It spells out a lookaround, and heeds no anchor. */
export class Matcher {
  /** The characters that the pattern names, with the neighbours of its ranges. */
  readonly characters = new Set<string>();
  /** The bounds of its counted repeats. */
  readonly bounds: number[] = [];
  private readonly choices: [node: AST.Node, choice: AST.Alternative | number | string][] = [];
  private readonly runs: AST.Quantifier[] = [];
  private readonly members = new Map<string, readonly string[]>();
  private readonly captured = new Map<AST.Node, string>();
  private stepsLeft = 0;

  private constructor(
    private readonly pattern: AST.Pattern,
    private readonly flags: string,
    /** Characters to draw the members of a class from, besides its edges. */
    private readonly pool: readonly string[],
    private readonly isUsable: (character: string) => boolean,
    private readonly random: Random,
  ) {
    visitRegExpAST(pattern, {
      onAlternativeEnter: (node) => node.parent.alternatives.length > 1 && this.choices.push([node.parent, node]),
      onCharacterEnter: ({ value }) => this.characters.add(String.fromCodePoint(value)),
      onCharacterClassEnter: (node) => this.edges(node).forEach((edge) => this.choices.push([node, edge])),
      onQuantifierEnter: (node) => {
        const { min, max } = node;
        if (max > 2 && max < Infinity) this.bounds.push(max);
        if (min > 2) this.bounds.push(min);
        if (max > 2 && isOneOfMany(node.element)) this.runs.push(node);
        for (const count of new Set([Math.max(0, min - 1), min, min + 1, ...(max < Infinity ? [max, max + 1] : [3])])) {
          this.choices.push([node, count]);
        }
      },
    });
  }

  /** The matcher for a pattern, unless it is none: a string in another language may only look like one. */
  static of(
    { source, flags }: PatternClue,
    pool: readonly string[],
    isUsable: (character: string) => boolean,
    random: Random,
  ): Matcher | undefined {
    try {
      const mode = { unicode: flags.includes("u"), unicodeSets: flags.includes("v") };
      const pattern = new RegExpParser().parsePattern(source, 0, source.length, mode);
      return new Matcher(pattern, flags.replace(/[^isuv]/g, ""), pool, isUsable, random);
    } catch {
      return undefined;
    }
  }

  /** A text at random. */
  draw(route: Route = new Map()): string {
    this.stepsLeft = STEPS_PER_MATCH;
    return this.write(this.pattern, route);
  }

  /** A text for each alternative, for each edge of a class and its neighbour, and for each count at a repeat's bounds. */
  *cover(): Generator<string> {
    yield this.draw();
    for (const [node, choice] of this.choices) yield this.draw(routeTo(node).set(node, choice));
  }

  /** What stands before and after each run of characters. A pattern often finds a name so, which is then looked up. */
  frames(): [before: string, after: string][] {
    return this.runs.flatMap((run) => {
      const parts = this.draw(routeTo(run).set(run, GAP)).split(GAP);
      return parts.length > 1 ? [[parts[0], parts.at(-1)!] as [string, string]] : [];
    });
  }

  private write(node: AST.Pattern | AST.Element, route: Route): string {
    const { random } = this;
    const choice = route.get(node);
    if (typeof choice === "string") return choice;
    if (this.stepsLeft-- <= 0) return "";
    if (isOneOfMany(node)) return random.pick(this.membersOf(node)) ?? "";
    if ("alternatives" in node) {
      if (node.type === "Assertion" && !choice && random.below(node.negate ? 2 : 4) === 0) return "";
      let text = "";
      for (const element of ((choice as AST.Alternative) ?? random.pick(node.alternatives)).elements) {
        text += this.write(element, route);
      }
      this.captured.set(node, text);
      return text;
    }
    if (node.type === "Character") return String.fromCodePoint(node.value);
    if (node.type === "Backreference") return this.captured.get([node.resolved].flat()[0]) ?? "";
    if (node.type === "Assertion") return "";
    let text = "";
    const count = (choice as number) ?? Math.min(node.max, node.min + random.below(3));
    for (let i = 0; i < count && this.stepsLeft > 0; i++) text += this.write(node.element, route);
    return text;
  }

  private edges(node: OneOfMany): string[] {
    const codes = edgesOf(node).filter((code) => code >= 0 && code <= 0x10ffff);
    return [...new Set(codes)].map((code) => String.fromCodePoint(code)).filter(this.isUsable);
  }

  /** Some members of a class. About half are plain letters, if it has any, since real text is mostly made of those. */
  private membersOf(node: OneOfMany): readonly string[] {
    let members = this.members.get(node.raw);
    if (!members) {
      const test = new RegExp(`^${node.raw}$`, this.flags);
      members = [...new Set([...this.edges(node), ...this.pool])].filter((character) => test.test(character));
      const plain = members.filter((character) => /[a-z]/.test(character));
      const copies = plain.length === 0 ? 0 : Math.floor(members.length / plain.length);
      this.members.set(node.raw, (members = members.concat(...new Array<string[]>(copies).fill(plain))));
    }
    return members;
  }
}

/** The choices that lead to a node. */
function routeTo(node: AST.Node): Route {
  const route: Route = new Map();
  for (let { parent } = node; parent; parent = parent.parent) {
    if (parent.type === "Alternative") route.set(parent.parent, parent);
    if (parent.type === "Quantifier") route.set(parent, Math.max(1, parent.min));
  }
  return route;
}
