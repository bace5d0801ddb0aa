import type { AnyNode, CallExpression, NewExpression } from "acorn";
import { simple } from "acorn-walk";
import { HARMLESS_LENGTH, type Role } from "../collector.js";
import type { Names } from "./names.js";

const SEARCHES = /^(replace|replaceAll|split|indexOf|lastIndexOf|includes|startsWith|endsWith|localeCompare)$/;
const LOOKUPS = /^(indexOf|lastIndexOf|includes|has|get)$/;
const CUTS = /^(slice|substr|substring|subarray|repeat|padStart|padEnd)$/;
const EQUALITY = /^[!=]==?$/;
const COMPARISON = /^([!=]==?|[<>]=?|%)$/;

/** The text of a string literal, or of a template with nothing filled in. */
export function textOf(node: AnyNode): string | undefined {
  if (node.type === "Literal" && typeof node.value === "string") return node.value;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0) return node.quasis[0].value.cooked ?? undefined;
  return undefined;
}

/** The name after a dot, or of a plain identifier. */
export function nameOf(node: AnyNode): string | undefined {
  if (node.type === "MemberExpression") return node.computed ? textOf(node.property) : nameOf(node.property);
  return node.type === "Identifier" ? node.name : undefined;
}

/** The role of each expression that has one. It passes through names, arrays and choices to the values behind them. */
export function rolesIn(root: AnyNode, names: Names): Map<AnyNode, Role> {
  const roles = new Map<AnyNode, Role>();

  function give(node: AnyNode | null | undefined, role: Role): void {
    if (!node || (roles.has(node) && roles.get(node) !== "keys")) return;
    if (roles.get(node) === role) return;
    roles.set(node, role);
    for (const part of partsOf(node, role)) give(part, role);
  }

  function partsOf(node: AnyNode, role: Role): readonly (AnyNode | null | undefined)[] {
    switch (node.type) {
      case "Identifier":
        return [names.valueOf(node)];
      case "ChainExpression":
        return [node.expression];
      case "ArrayExpression":
        return role === "keys" ? [] : node.elements;
      case "ConditionalExpression":
        return [node.consequent, node.alternate];
      case "LogicalExpression":
      case "BinaryExpression":
        return role === "pattern" ? [] : [node.left, node.right];
      case "SequenceExpression":
        return [node.expressions.at(-1)];
      case "NewExpression": {
        const [list] = node.arguments;
        if (nameOf(node.callee) === "Set") return [list];
        const pairs = nameOf(node.callee) === "Map" && list?.type === "ArrayExpression" ? list.elements : [];
        return pairs.map((pair) => (pair?.type === "ArrayExpression" ? pair.elements[0] : undefined));
      }
      default:
        return [];
    }
  }

  /** Gives a role to `value` if `text` may come from the input. A setting that is compared with a default does not. */
  function compare(text: AnyNode | undefined, value: AnyNode | null | undefined, role: Role): void {
    if (!text || !value || (text.type === "UnaryExpression" && text.operator === "typeof")) return;
    if (names.varies(text) || (textOf(value)?.length ?? Infinity) <= HARMLESS_LENGTH) give(value, role);
  }

  function call({ callee, arguments: [first, second] }: CallExpression | NewExpression): void {
    const name = nameOf(callee) ?? "";
    if (name === "RegExp") return give(first, "pattern");
    if (callee.type !== "MemberExpression") return;
    const { object } = callee;
    // A reply may be compared with a secret, but what is replaced in it is part of the function.
    if (/^replace/.test(name) && names.varies(object, true)) give(first, "needle");
    if (SEARCHES.test(name)) compare(object, first, "needle");
    if (LOOKUPS.test(name)) compare(first, object, "members");
    if (name === "match" || name === "search") compare(object, first, "pattern");
    if (name === "hasOwnProperty") compare(first, object, "keys");
    if (name === "hasOwn" || (name === "call" && /^has/.test(nameOf(object) ?? ""))) compare(second, first, "keys");
    if (CUTS.test(name)) for (const bound of [first, second]) give(bound, "length");
  }

  const isLength = (node: AnyNode): boolean =>
    /len(gth)?$|^size$/i.test(nameOf(node.type === "CallExpression" ? node.callee : node) ?? "");

  simple(root, {
    CallExpression: call,
    NewExpression: call,
    MemberExpression: ({ computed, object, property }) => computed && compare(property, object, "keys"),
    SwitchStatement: ({ discriminant, cases }) => cases.forEach(({ test }) => compare(discriminant, test, "needle")),
    BinaryExpression({ operator, left, right }) {
      if (operator === "in") compare(left, right, "keys");
      if (!COMPARISON.test(operator)) return;
      for (const [one, other] of [
        [left, right],
        [right, left],
      ]) {
        if (isLength(one)) give(other, "length");
        else if (EQUALITY.test(operator) || textOf(other)?.length === 1) compare(one, other, "needle");
      }
    },
  });
  return roles;
}
