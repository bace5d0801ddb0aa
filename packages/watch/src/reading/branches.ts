import type { AnyNode } from "acorn";
import { simple } from "acorn-walk";

/** A stretch of code that runs only under some condition. */
export interface Fork {
  /** Where it starts and ends in the text. */
  readonly start: number;
  readonly end: number;
  /** The condition, if meeting it leads there. */
  readonly condition?: AnyNode;
}

/** Every branch: the arms of each choice, each loop's and function's body, and what follows a statement that may leave. */
export function forksIn(root: AnyNode): Fork[] {
  const forks: Fork[] = [];
  function add(node: AnyNode | null | undefined, condition?: AnyNode | null, end = node?.end): void {
    const first = node?.type === "BlockStatement" ? node.body[0] : node;
    if (first) forks.push({ start: first.start, end: end!, condition: condition ?? undefined });
  }
  const choice = (node: { test: AnyNode; consequent: AnyNode; alternate?: AnyNode | null }): void => {
    add(node.consequent, node.test);
    add(node.alternate);
  };
  const loop = (node: { body: AnyNode; test?: AnyNode | null }): void => add(node.body, node.test);

  simple(root, {
    IfStatement: choice,
    ConditionalExpression: choice,
    LogicalExpression: ({ left, operator, right }) => add(right, operator === "&&" ? left : undefined),
    SwitchStatement: ({ cases }) => cases.forEach(({ consequent, test, end }) => add(consequent[0], test, end)),
    CatchClause: ({ body }) => add(body),
    Function: ({ body }) => add(body),
    ...{ WhileStatement: loop, ForStatement: loop, ForInStatement: loop, ForOfStatement: loop },
    BlockStatement({ body, end }) {
      body.forEach((statement, i) => {
        if (statement.type === "IfStatement" && !statement.alternate && leaves(statement.consequent)) {
          add(body[i + 1], undefined, end);
        }
      });
    },
  });
  return forks.sort((a, b) => a.start - b.start);
}

const leaves = (node: AnyNode | undefined): boolean =>
  node?.type === "BlockStatement" ? leaves(node.body.at(-1)) : /^(Return|Throw|Break|Continue)/.test(node?.type ?? "");
