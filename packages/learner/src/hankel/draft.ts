import { LimitError } from "@fstlearn/algebra";
import { Transducer, type Arc } from "@fstlearn/automata";
import { Budget } from "@fstlearn/contracts";
import { Divider, sharedPrefix } from "@fstlearn/linalg/internal";
import { multisets, type Multiset } from "@fstlearn/multiset";
import type { Alphabet, Word } from "@fstlearn/words";
import type { HankelTable } from "./table.js";

/** The run is past its limit already, and someone is waiting. */
const MAX_SECONDS = 2;

/**
 * A machine from the table as it stands, with no further query: a state for each row of X, and those arcs that plain
 * division gives within a moment. The others are missing.
 */
export function draftFrom(
  table: HankelTable<Multiset>,
  finalOf: (prefix: Word) => Multiset,
  outputAlphabet: Alphabet | undefined,
): Transducer {
  const { prefixes, alphabet } = table;
  const shifts = (state: number): (readonly Multiset[])[] => alphabet.letters.map((_, a) => table.shifted(state, a));
  const written = prefixes.map((prefix, state) =>
    sharedPrefix([finalOf(prefix), ...table.row(state), ...shifts(state).flat()]),
  );
  const rest = (state: number, cell: Multiset): Multiset =>
    written[state] ? multisets.after(written[state], cell) : cell;

  const { checkpoint } = new Budget({ maxSeconds: MAX_SECONDS });
  const rowOf = (state: number, row: readonly Multiset[]): Multiset[] => (
    checkpoint(),
    row.map((cell) => rest(state, cell))
  );
  const arcs: Arc<Multiset>[] = [];
  try {
    const divider = new Divider(
      prefixes.map((_, state) => rowOf(state, table.row(state))),
      checkpoint,
    );
    for (const from of prefixes.keys()) {
      shifts(from).forEach((row, letter) => {
        for (const [to, weight] of divider.divide(rowOf(from, row)) ?? []) arcs.push({ from, letter, to, weight });
      });
    }
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
  }
  const initial = written.slice(0, 1).map((word) => ({ state: 0, weight: multisets.term(word) }));
  const final = prefixes.map((prefix, state) => ({ state, weight: rest(state, finalOf(prefix)) }));
  return new Transducer({ alphabet, outputAlphabet, states: prefixes.length, initial, arcs, final });
}
