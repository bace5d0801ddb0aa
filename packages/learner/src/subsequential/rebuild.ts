// A tree that grew one counterexample at a time is deep. A better test costs one query for each state, and saves one for
// each later transition, of which there are |Σ| times as many.
import type { Random } from "@fstlearn/algebra";
import type { Budget } from "@fstlearn/contracts";
import type { Alphabet } from "@fstlearn/words";
import type { AskOutputs } from "./outputs.js";
import type { Sifter } from "./sifter.js";
import { confusion, designWord, groupBy, randomTail } from "./test-words.js";
import { DEAD, keyOf, observe, type Node, type State, type Test } from "./tree.js";

/** What rebuilding works with. */
interface Tools {
  readonly ask: AskOutputs;
  readonly alphabet: Alphabet;
  readonly budget: Budget;
  readonly random: Random;
}

/** A node still to make. */
interface Task {
  readonly states: State[];
  /** A node of the old tree with all these states below it, so its test has been asked of them. */
  readonly old: Node;
  /** False below a node for which no word was found. */
  readonly design: boolean;
  readonly attach: (node: Node) => void;
}

/** The most states that one word is designed for. It keeps the cost of designing the same on large machines. */
const SAMPLE = 128;
/** A root that tells this share of the states apart leaves about one test for each, which no tree can beat by much. */
const WELL_SPLIT = 0.75;

/** Whether the hypothesis is total, as designing supposes, and the root's test leaves much to do. */
export function isWorthRebuilding({ states, root }: Sifter): boolean {
  const isTotal = states.every(
    ({ output, arcs }) => output !== undefined && arcs.every(({ target }) => target.id !== DEAD),
  );
  return isTotal && root.children!.size < WELL_SPLIT * states.length;
}

async function partition(states: State[], test: Test, { ask }: Tools): Promise<Map<string, State[]>> {
  const observations = await observe(ask, states, new Array<Test>(states.length).fill(test));
  return groupBy(states, (_, i) => keyOf(observations[i]));
}

/** Makes one node, with a designed test if that beats the old one, and returns the tasks for its children. */
async function build({ states, old, design, attach }: Task, tools: Tools): Promise<Task[]> {
  const { alphabet, random } = tools;
  let groups = await partition(states, old.test, tools);
  if (groups.size === 1) return [{ states, old: old.children!.get([...groups.keys()][0])!, design, attach }];
  let { test } = old;
  if (design && groups.size < states.length) {
    const sample = new Set(states.filter((_, i) => i % Math.ceil(states.length / SAMPLE) === 0));
    const toBeat = [...groups.values()].map((group) => group.filter((state) => sample.has(state)));
    const designed = designWord([...sample], alphabet);
    design = designed.word !== "";
    if (designed.confusion < confusion(toBeat.filter((group) => group.length > 0))) {
      const better = { anchor: "", suffix: designed.word + randomTail(states[0], designed.word, alphabet, random) };
      const found = await partition(states, better, tools);
      if (found.size > 1) [test, groups] = [better, found];
    }
  }
  const children = new Map<string, Node>();
  attach({ test, children });
  return [...groups].map(([key, group]) => ({
    states: group,
    old: test === old.test ? old.children!.get(key)! : old,
    design,
    attach: (child) => children.set(key, child),
  }));
}

/** Gives the sifter a shallower tree over the same states. Its transitions keep their targets, and become stale. */
export async function rebuildTree(sifter: Sifter, tools: Tools): Promise<void> {
  let { root } = sifter;
  const tasks: Task[] = [{ states: sifter.states, old: root, design: true, attach: (node) => (root = node) }];
  for (let task; (task = tasks.pop());) {
    tools.budget.checkpoint();
    if (task.states.length === 1) task.attach(task.states[0].leaf);
    else for (const child of await build(task, tools)) tasks.push(child);
  }
  sifter.root = root;
}
