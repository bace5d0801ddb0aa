import type { Clues } from "@fstlearn/contracts";
import { parse, type AnyNode, type Options } from "acorn";
import { ancestor, full } from "acorn-walk";
import { Collector, type Role } from "../collector.js";
import { forksIn } from "./branches.js";
import { Names } from "./names.js";
import { nameOf, rolesIn, textOf } from "./roles.js";

/** A use of something that is declared outside the code, such as `rules.plural`, or of `this`. */
export interface Reference {
  readonly path: readonly string[];
  readonly role: Role;
}

/** What a piece of JavaScript says by itself. */
export interface Reading {
  readonly clues: Partial<Clues>;
  readonly references: readonly Reference[];
  /** Where each branch starts in the text, and the needles in the conditions around it. */
  readonly branches: readonly { readonly start: number; readonly guard: readonly string[] }[];
}

/** A function is read out of its place, so whatever its place would have allowed is allowed. */
const OPTIONS: Options = {
  ecmaVersion: "latest",
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
  allowSuperOutsideMethod: true,
  checkPrivateFields: false,
};

/** What must stand around the text of a function, of a method, and of a whole file for it to parse. */
const FRAMES = [
  ["(", "\n)"],
  ["(class{", "\n})"],
  ["", ""],
];

/** An input made of more needles than this is unlikely to have them all in the right places. */
const MAX_GUARD_LENGTH = 16;

/** Reads a function's text or a whole file. Gives nothing if that is not JavaScript. */
export function readJavaScript(text: string): Reading | undefined {
  for (const [before, after] of FRAMES) {
    try {
      return read(parse(before + text + after, OPTIONS), before.length);
    } catch (error) {
      // Code that is nested too deeply for the stack counts as unreadable too.
      if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
    }
  }
  return undefined;
}

function read(root: AnyNode, offset: number): Reading {
  const names = new Names(root);
  const roles = rolesIn(root, names);
  const collector = new Collector();
  const references: Reference[] = [];

  /** Follows the dots after a name, so that only the part of a large object that is used gets visited. */
  function refer(name: string, path: AnyNode[]): void {
    const keys = [name];
    let at = path.length - 1;
    for (let parent; (parent = path[at - 1]).type === "MemberExpression" && parent.object === path[at]; at--) {
      if (nameOf(parent) === undefined) break;
      const isCalled = (path[at - 2] as { callee?: AnyNode }).callee === parent;
      if (isCalled && roles.has(path[at])) break;
      keys.push(nameOf(parent)!);
    }
    const parent = path[at - 1];
    const isCallee = parent.type === "CallExpression" && parent.callee === path[at];
    references.push({ path: keys, role: isCallee ? "callee" : roles.get(path[at]) });
  }

  ancestor(root, {
    Identifier: (node, _, path) => names.isLocal(node) || refer(node.name, path),
    ThisExpression: (_, __, path) => refer("this", path),
    ImportExpression: () => references.push({ path: ["import"], role: "callee" }),
    TemplateLiteral(node) {
      const role = roles.get(node) === "pattern" && node.expressions.length > 0 ? undefined : roles.get(node);
      for (const { value } of node.quasis) collector.addString(value.cooked ?? "", role);
    },
    Literal(node) {
      const { value, regex } = node;
      if (regex) collector.addPattern({ source: regex.pattern, flags: regex.flags });
      else if (typeof value === "string") collector.addString(value, roles.get(node));
      else if (typeof value === "number") collector.addNumber(value, roles.get(node));
    },
    ObjectExpression(node) {
      for (const property of node.properties) {
        const key = property.type === "Property" && (textOf(property.key) ?? nameOf(property.key));
        if (key) collector.addString(key, roles.get(node) === "keys" ? "members" : undefined);
      }
    },
  });

  const needlesIn = (condition: AnyNode): string[] => {
    const found: AnyNode[] = [];
    full(condition, (node) => /^(needle|members)$/.test(roles.get(node) ?? "") && found.push(node));
    return found.sort((a, b) => a.start - b.start).flatMap((node) => textOf(node) ?? characterOf(node) ?? []);
  };
  const around: { end: number; guard: string[] }[] = [];
  const branches = forksIn(root).map(({ start, end, condition }) => {
    while (around.length > 0 && around.at(-1)!.end <= start) around.pop();
    const guard = [...(around.at(-1)?.guard ?? []), ...(condition ? needlesIn(condition) : [])].slice(
      -MAX_GUARD_LENGTH,
    );
    around.push({ end, guard });
    return { start: start - offset, guard };
  });
  return { clues: collector.clues(), references, branches };
}

/** A number that something is compared with is often the code of a printable character. */
function characterOf(node: AnyNode): string | undefined {
  const code = node.type === "Literal" && typeof node.value === "number" ? node.value : 0;
  return code >= 0x20 && code < 0xd800 ? String.fromCharCode(code) : undefined;
}
