// A few of an input's outputs, for a report.
import { rationals } from "@fstlearn/algebra";
import type { CountedOutput } from "@fstlearn/automata";
import { counted, quote } from "@fstlearn/words";

/** How many outputs of one input a report shows. */
export const OUTPUTS_SHOWN = 6;

/** Of a longer text, a report shows both ends: a function that cuts its input shows that at the end. JSON has it all. */
const LONG = { length: 400, end: 80 };

/** Text, quoted for a report. */
export function showText(text: string): string {
  if (text.length <= LONG.length) return quote(text);
  const characters = [...text];
  const [start, end] = [characters.slice(0, LONG.end), characters.slice(-LONG.end)].map((part) => quote(part.join("")));
  return `${start}…${end} (${counted(characters.length, "character")})`;
}

/** The first outputs, as `--json` prints them. */
export interface SomeOutputs {
  /** Each with its count. */
  readonly outputs: readonly { readonly output: string; readonly count: string }[];
  /** Whether they are all. */
  readonly complete: boolean;
}

/** Takes the first outputs of a list, which may be lazy and huge. */
export function someOutputs(all: Iterable<CountedOutput>): SomeOutputs {
  const outputs = [];
  for (const { output, count } of all) {
    if (outputs.length === OUTPUTS_SHOWN) return { outputs, complete: false };
    outputs.push({ output, count: rationals.format(count) });
  }
  return { outputs, complete: true };
}

/** Quoted text, with its count unless that is 1. */
export function withCount(text: string, count: string): string {
  return showText(text) + (count === "1" ? "" : ` × ${count}`);
}

/** Outputs on one line, which says so when it leaves some out. */
export function showOutputs({ outputs, complete }: SomeOutputs): string {
  const shown = outputs.map(({ output, count }) => withCount(output, count));
  return (shown.join(", ") || "no output") + (complete ? "" : ", and more");
}
