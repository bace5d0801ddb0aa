// The arcs of one more character c, from its answers F(Xc, Y), if the states of the hypothesis are enough for it.
import { Divider, sharedPrefix, type Cells } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Word } from "@fstlearn/words";
import type { Matrix, Paths } from "./paths.js";

/** Takes a row of answers for each prefix. */
export type Solver = (answers: readonly Cells[]) => Matrix | undefined;

/** Makes the solver for a hypothesis, from words that reach its states and words that tell them apart. */
export type SolverMaker = (paths: Paths, prefixes: readonly Word[], suffixes: readonly Word[]) => Solver;

const rowsOfStates = (paths: Paths, suffixes: readonly Word[]): Cells[] =>
  paths.machine.final.map((_, state) => suffixes.map((suffix) => paths.before(suffix).get(state) ?? multisets.zero));

/** With P the rows λμ(x) and S the columns μ(y)γ, F(Xc, Y) = P μ(c) S. Divides by S, and then by P on the mirror image. */
export const dividingSolver: SolverMaker = (paths, prefixes, suffixes) => {
  const mirrored = (rows: readonly ReadonlyMap<number, Multiset>[]): Cells[] =>
    paths.machine.final.map((_, state) =>
      rows.map((row) => (row.has(state) ? multisets.mirror(row.get(state)!) : multisets.zero)),
    );
  const byS = new Divider(rowsOfStates(paths, suffixes));
  const byP = new Divider(mirrored(prefixes.map((prefix) => paths.after(prefix))));
  return (answers) => {
    const rows = answers.map((row) => byS.divide(row));
    if (!rows.every((row) => row !== undefined)) return undefined;
    const columns = mirrored(rows).map((column) => byP.divide(column));
    if (!columns.every((column) => column !== undefined)) return undefined;
    const arcs = columns.flatMap((column, to) =>
      Array.from(column, ([from, weight]) => ({ from, to, weight: multisets.mirror(weight) })),
    );
    return arcs.sort((a, b) => a.from - b.from || a.to - b.to);
  };
};

/** In a deterministic machine each row of answers is that of one state, after some text. */
export const matchingSolver: SolverMaker = (paths, prefixes, suffixes) => {
  const keyOf = (row: Cells, { length }: Word): string =>
    JSON.stringify(row.map((cell) => cell.map(({ word }) => word.slice(length))));
  const states = new Map(
    rowsOfStates(paths, suffixes).map((row, state) => [
      keyOf(row, sharedPrefix(row)),
      { state, lead: sharedPrefix(row) },
    ]),
  );
  return (answers) => {
    const arcs = new Map<number, Matrix[number]>();
    for (const [i, row] of answers.entries()) {
      if (row.every((cell) => cell.length === 0)) continue;
      const [[from, [{ word: before }]] = [-1, multisets.one]] = paths.after(prefixes[i]);
      const written = sharedPrefix(row);
      const { state: to, lead = "" } = states.get(keyOf(row, written)) ?? {};
      const fits = written.startsWith(before) && written.slice(before.length).endsWith(lead);
      if (from < 0 || to === undefined || !fits) return undefined;
      arcs.set(from, { from, to, weight: multisets.term(written.slice(before.length, written.length - lead.length)) });
    }
    return [...arcs.values()].sort((a, b) => a.from - b.from);
  };
};
