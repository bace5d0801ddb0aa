import { isZero } from "@fstlearn/algebra";
import type { Arc, Automaton } from "@fstlearn/automata";
import { checkMachine } from "../errors.js";
import { classify, labelLines } from "./labels.js";
import { DRAWING_NAME } from "./name.js";
import { RULES, type RuleName } from "./rules.js";
import { weightPrinter } from "./weights.js";

/** Options of a drawing. */
export interface DrawOptions {
  /** Draw only this many states, those nearest to the start. The rest become one box. */
  readonly maxStates?: number;
  /** A line of text under the drawing. */
  readonly caption?: string;
}

/** The arcs between each pair of drawn states. */
export interface Sketch<T> {
  /** The states to draw, nearest to the start first. */
  readonly states: ReadonlySet<number>;
  /** The parallel arcs of each edge. Those to states that are not drawn share one edge for each source. */
  readonly edges: readonly (readonly Arc<T>[])[];
}

/** Chooses the states to draw, and merges parallel arcs. */
export function sketch<T>(machine: Automaton<T>, maxStates = Infinity): Sketch<T> {
  checkMachine(machine, "machine");
  const reached = new Set(machine.initial.map(({ state }) => state));
  const letters = machine.alphabet.letters.map((_, letter) => letter);
  for (const from of reached)
    for (const letter of letters) for (const { state } of machine.row(from, letter)) reached.add(state);
  machine.final.forEach((_, state) => reached.add(state));
  const states = new Set([...reached].slice(0, maxStates));

  const edges = [...states].flatMap((from) => {
    const byTarget = new Map<number, Arc<T>[]>();
    for (const letter of letters) {
      for (const { state: to, weight } of machine.row(from, letter)) {
        const target = states.has(to) ? to : -1;
        if (!byTarget.has(target)) byTarget.set(target, []);
        byTarget.get(target)!.push({ from, letter, to, weight });
      }
    }
    return [...byTarget.values()];
  });
  return { states, edges };
}

// Graphviz reads backslash escapes and HTML entities in every label.
const escaped = (text: string): string => text.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
const leftAligned = (lines: readonly string[]): string => `"${lines.map((line) => ` ${escaped(line)} \\l`).join("")}"`;

// In a crowded drawing, an edge and its label share a colour, which shows what belongs together.
const COLOURS = ["#1f4e9c", "#a8321f", "#1d7038", "#7b3aa0", "#8a5a00", "#0b6e7a", "#a02c6b"];
const MAX_PLAIN_EDGES = 6;

const STYLE = [
  'graph [fontname="Courier", fontsize=11, fontcolor="#555555", labeljust=l, pad=0.2];',
  'node [shape=circle, fontname="Courier", fontsize=13, style=filled, fillcolor="#eef2f8"];',
  'edge [fontname="Courier", fontsize=12, arrowsize=0.8];',
];

function stateStatements<T>(machine: Automaton<T>, states: ReadonlySet<number>): string[] {
  const { semiring, initial, final } = machine;
  const printer = weightPrinter(machine);
  const isOne = (weight: T): boolean => semiring.equals(weight, semiring.one);
  const nodes = Array.from(states, (state) => {
    if (isZero(semiring, final[state])) return `${state};`;
    if (isOne(final[state])) return `${state} [shape=doublecircle];`;
    return `${state} [shape=ellipse, peripheries=2, label="${state}\\nend: ${escaped(printer.literal(final[state]).text)}"];`;
  });
  const starts = initial
    .filter(({ state }) => states.has(state))
    .flatMap(({ state, weight }) => [
      `start${state} [shape=point, style=invis];`,
      `start${state} -> ${state}${isOne(weight) ? "" : ` [label=${leftAligned([printer.literal(weight).text])}]`};`,
    ]);
  const hidden = machine.states - states.size;
  const rest =
    hidden > 0 ? [`rest [shape=box, style=dashed, label="${hidden} more state${hidden > 1 ? "s" : ""}"];`] : [];
  return [...nodes, ...starts, ...rest];
}

/** The DOT text of a sketch. */
export function printSketch<T>(machine: Automaton<T>, { states, edges }: Sketch<T>, caption?: string): string {
  const printer = weightPrinter(machine);
  const used = new Map<string, RuleName>();
  const edgeStatements = edges.map((arcs, index) => {
    const { from, to } = arcs[0];
    if (!states.has(to)) return `${from} -> rest [style=dashed, color="#888888"];`;
    const classes = classify(arcs, machine.alphabet, printer);
    for (const rule of classes.flatMap(({ rules }) => rules)) used.set(rule.name, rule);
    const colour = COLOURS[index % COLOURS.length];
    const style = edges.length > MAX_PLAIN_EDGES ? `, color="${colour}", fontcolor="${colour}"` : "";
    return `${from} -> ${to} [label=${leftAligned(labelLines(classes, machine.alphabet))}${style}];`;
  });
  const notes = [...new Set([...RULES, ...used.values()].map(({ name }) => name))].flatMap((name) =>
    used.get(name)?.meaning ? `${name} = ${used.get(name)!.meaning}` : [],
  );
  if (caption) notes.push(caption.replace(/[\p{C}\p{Z}]+/gu, " "));
  const legend = notes.length > 0 ? [`label=${leftAligned(notes)};`] : [];
  // Tokens make wide labels, which fit better between rows than between columns.
  const direction = `rankdir=${machine.alphabet.separator ? "TB" : "LR"};`;
  const statements = [...STYLE, direction, ...legend, ...stateStatements(machine, states), ...edgeStatements];
  return `digraph "${DRAWING_NAME}" {\n${statements.map((statement) => `  ${statement}\n`).join("")}}\n`;
}

/** A drawing in Graphviz's DOT language, with parallel arcs merged into classes such as `[a-z]: copy`. */
export function drawDot<T>(machine: Automaton<T>, { maxStates, caption }: DrawOptions = {}): string {
  return printSketch(machine, sketch(machine, maxStates), caption);
}
