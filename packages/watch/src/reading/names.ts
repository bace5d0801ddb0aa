import type { AnyNode, Expression } from "acorn";
import { ancestor, base, recursive } from "acorn-walk";

/** A name that the code under analysis declares. */
interface Binding {
  /** What it stands for, if it is given one value. For a loop's variable, the collection. */
  value?: Expression;
}

const isScope = (node: AnyNode): boolean => /Function|Program/.test(node.type);

/** Knows what the names in a piece of JavaScript stand for. A block's names count as its function's. */
export class Names {
  private readonly bindings = new Map<AnyNode, Binding>();
  private readonly varying = [new Map<AnyNode, boolean>(), new Map<AnyNode, boolean>()];

  constructor(root: AnyNode) {
    const scopes = new Map<AnyNode, Map<string, Binding>>();
    const assigned: AnyNode[] = [];
    const uses: [AnyNode & { name: string }, AnyNode[]][] = [];

    // The walker has this name for an identifier that is declared or assigned to.
    function VariablePattern(node: AnyNode & { name: string }, _: unknown, path: AnyNode[]): void {
      const owner = path.findLast(({ type }) => !/Pattern|Property|RestElement|Identifier/.test(type))!;
      if (/Assignment|For/.test(owner.type)) {
        assigned.push(node);
        return void uses.push([node, path.filter(isScope)]);
      }
      const isOwnName = owner.type === "FunctionDeclaration" && owner.id === node;
      const scope = path.filter(isScope).at(isOwnName ? -2 : -1)!;
      if (!scopes.has(scope)) scopes.set(scope, new Map());
      const loop = path[path.indexOf(owner) - 2];
      const given = owner.type === "VariableDeclarator" && (loop?.type === "ForOfStatement" ? loop.right : owner.init);
      const isKnown = given && owner.id === node && !scopes.get(scope)!.has(node.name);
      scopes.get(scope)!.set(node.name, { value: isKnown ? given : undefined });
    }

    ancestor(root, {
      ...({ VariablePattern } as object),
      Identifier: (node, _, path) => uses.push([node, path.filter(isScope)]),
      UpdateExpression: ({ argument }) => assigned.push(argument),
    });
    for (const [node, around] of uses) {
      const binding = scopes.get(around.findLast((scope) => scopes.get(scope)?.has(node.name))!)?.get(node.name);
      if (binding) this.bindings.set(node, binding);
    }
    for (const node of assigned) delete this.bindings.get(node)?.value;
  }

  /** Whether an identifier is declared in this code. */
  isLocal(node: AnyNode): boolean {
    return this.bindings.has(node);
  }

  /** The one expression that an identifier stands for, if there is one. */
  valueOf(node: AnyNode): Expression | undefined {
    return this.bindings.get(node)?.value;
  }

  /**
   * Whether an expression may depend on the input: it uses a parameter, or a variable that changes. What is awaited has
   * come from outside, and counts only `withAwaited`.
   */
  varies(node: AnyNode, withAwaited = false): boolean {
    const varying = this.varying[Number(withAwaited)];
    if (varying.has(node)) return varying.get(node)!;
    varying.set(node, true); // a name may be defined by itself
    let varies = false;
    recursive(
      node,
      undefined,
      {
        Identifier: (name) => {
          const value = this.valueOf(name);
          varies ||= value ? this.varies(value, withAwaited) : this.isLocal(name) || name.name === "arguments";
        },
        ...(!withAwaited && { AwaitExpression() {} }),
        Function() {},
      },
      base,
    );
    varying.set(node, varies);
    return varies;
  }
}
