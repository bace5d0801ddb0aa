import { LimitError } from "@fstlearn/algebra";
import { isSigned, minimizeTransducer, removeSigns, trim } from "@fstlearn/automata";
import { counted } from "@fstlearn/words";
import type { Command } from "commander";
import { examples, MODEL } from "../arguments.js";
import { readTransducer } from "../models.js";
import { addLimitOptions, limitsOf, type LimitFlags } from "../operations/limits.js";
import { addResultOptions, saveResult, type ResultFlags } from "../operations/result.js";
import { notice } from "../terminal.js";

interface Flags extends LimitFlags, ResultFlags {
  readonly unsigned?: boolean;
}

/** Writes the smallest equivalent machine. */
export default function (command: Command): void {
  addLimitOptions(addResultOptions(command), { states: false })
    .description("write the equivalent machine with the fewest states")
    .argument("<model>", MODEL)
    .option("--unsigned", "allow a few more states, to have no negative or fractional counts")
    .addHelpText("after", examples("fstlearn minimize rules.att -o small.json"))
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { model: given, provenance } = await readTransducer(path);
  const { checkpoint } = limitsOf(flags);
  const smallest = minimizeTransducer(given, { checkpoint });
  const rank = smallest.states;
  const forms = isSigned(smallest)
    ? [removeSigns(smallest, { checkpoint, fewestStates: true }).model, trim(given)]
    : [smallest];
  const unsigned = forms
    .filter((form) => !isSigned(form))
    .sort((a, b) => a.states - b.states)
    .at(0);
  if (flags.unsigned && !unsigned) {
    throw new LimitError(
      "steps",
      `found no machine without signs; the smallest signed one has ${counted(rank, "state")}`,
    );
  }
  const model = unsigned && (flags.unsigned || unsigned.states === rank) ? unsigned : smallest;
  await saveResult(model, provenance && { ...provenance, rank }, flags, { rank });
  if (model === unsigned) return;
  const offer = unsigned
    ? `--unsigned gives one without, of ${counted(unsigned.states, "state")}`
    : "none without them was found";
  notice(`this machine has negative or fractional counts; ${offer}`);
}
