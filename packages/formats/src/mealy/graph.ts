// The nodes and edges of a DOT file, with chains, groups, subgraphs and default attributes resolved.
import { LimitError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { parse } from "@ts-graphviz/ast";
import type { ClusterStatementASTNode, EdgeASTNode, GraphASTNode, LiteralASTNode } from "@ts-graphviz/ast";
import { FormatError, messageOf } from "../errors.js";
import { fileText } from "../text.js";

/** Attribute values by name. */
export type Attributes = Readonly<Partial<Record<string, LiteralASTNode>>>;

/** One edge, between named nodes. */
export interface Edge {
  /** The line on which it is written. */
  readonly line: number;
  /** The node that it leaves. */
  readonly from: string;
  /** The node that it enters. */
  readonly to: string;
  /** Its attributes, defaults included. */
  readonly attributes: Attributes;
}

/** A directed graph. */
export interface Graph {
  /** The name after `digraph`. */
  readonly name?: string;
  /** The attributes of each node, in order of first mention. */
  readonly nodes: Map<string, Attributes>;
  /** The edges, in the file's order. */
  readonly edges: Edge[];
}

// The parser's syntax tree is many times the size of the text.
const MAX_CHARACTERS = 10_000_000;
const MAX_EDGES = 1_000_000;

/** What the parser attaches to a syntax error. `found` is `null` at the end of the text. */
interface SyntaxDetails {
  readonly found?: string | null;
  readonly location?: { readonly start: { readonly line: number; readonly column: number } };
}

function parseDigraph(text: string): GraphASTNode {
  if (text.trim() === "") throw new FormatError("the DOT file is empty");
  if (text.length > MAX_CHARACTERS)
    throw new LimitError("size", `the DOT file is over the limit of ${MAX_CHARACTERS} characters`);
  let graph: GraphASTNode;
  try {
    graph = parse(text, { maxASTNodes: 0, maxInputSize: 0 }).children.find((child) => child.type === "Graph")!;
  } catch (cause) {
    const { found, location } = (cause as { cause?: SyntaxDetails }).cause ?? {};
    const place = location ? `line ${location.start.line}, column ${location.start.column}: ` : "";
    const reason =
      found === null ? "it ends too early" : found ? `${quote(found, 60)} is unexpected` : messageOf(cause);
    throw new FormatError(`${place}cannot parse the DOT: ${reason}`, { cause });
  }
  if (!graph.directed) throw new FormatError('a Mealy machine is a "digraph", and this is an undirected "graph"');
  return graph;
}

function withAttributes(defaults: Attributes | undefined, statements: readonly ClusterStatementASTNode[]): Attributes {
  const attributes = { ...defaults };
  for (const statement of statements)
    if (statement.type === "Attribute") attributes[statement.key.value] = statement.value;
  return attributes;
}

/** Parses a DOT file. */
export function readGraph(text: string): Graph {
  const root = parseDigraph(fileText(text));
  const graph: Graph = { name: root.id?.value, nodes: new Map(), edges: [] };
  const { nodes, edges } = graph;

  function addEdges({ targets, children, location }: EdgeASTNode, defaults: Record<"Node" | "Edge", Attributes>): void {
    const attributes = withAttributes(defaults.Edge, children);
    const groups = targets.map((end) => (end.type === "NodeRef" ? [end] : end.children).map(({ id }) => id.value));
    for (const name of groups.flat()) if (!nodes.has(name)) nodes.set(name, defaults.Node);
    for (let step = 1; step < groups.length; step++) {
      if (edges.length + groups[step - 1].length * groups[step].length > MAX_EDGES) {
        throw new LimitError("size", `the graph is over the limit of ${MAX_EDGES} edges`);
      }
      for (const from of groups[step - 1]) {
        for (const to of groups[step]) edges.push({ line: location!.start.line, from, to, attributes });
      }
    }
  }

  function visit(statements: readonly ClusterStatementASTNode[], defaults: Record<"Node" | "Edge", Attributes>): void {
    for (const statement of statements) {
      if (statement.type === "Edge") addEdges(statement, defaults);
      else if (statement.type === "Subgraph") visit(statement.children, { ...defaults });
      else if (statement.type === "Node") {
        const name = statement.id.value;
        nodes.set(name, withAttributes(nodes.get(name) ?? defaults.Node, statement.children));
      } else if (statement.type === "AttributeList" && statement.kind !== "Graph") {
        defaults[statement.kind] = withAttributes(defaults[statement.kind], statement.children);
      }
    }
  }

  visit(root.children, { Node: {}, Edge: {} });
  return graph;
}
