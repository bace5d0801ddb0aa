import { determinize, type Obstacle, type Transducer } from "@fstlearn/automata";
import { quote } from "@fstlearn/words";
import type { Command } from "commander";
import { examples, MODEL } from "../arguments.js";
import { readTransducer } from "../models.js";
import { addLimitOptions, limitsOf, type LimitFlags } from "../operations/limits.js";
import { addResultOptions, saveResult, type ResultFlags } from "../operations/result.js";
import { showOutputs, someOutputs } from "@fstlearn/claims";
import { ExitStatus, printResult } from "../terminal.js";

/** Writes the deterministic form of a machine, or shows why there is none. */
export default function (command: Command): void {
  addLimitOptions(addResultOptions(command))
    .description("write the equivalent deterministic machine, or show inputs that prevent one (status 1)")
    .argument("<model>", MODEL)
    .addHelpText("after", examples("fstlearn determinize model.json -o deterministic.json"))
    .action(run);
}

async function run(path: string, flags: LimitFlags & ResultFlags): Promise<void> {
  const { model, provenance } = await readTransducer(path);
  const result = determinize(model, limitsOf(flags));
  if (result.outcome === "deterministic")
    return saveResult(result.model, provenance, flags, { outcome: result.outcome });
  const { reason, inputs } = explain(model, result);
  const shown = inputs.map((input) => ({ input, ...someOutputs(model.lazyTally(input)) }));
  printResult(flags.json, { ...result, deterministic: false, examples: shown }, [
    `No deterministic machine does this: ${reason}.`,
    ...shown.map((example) => `  ${quote(example.input)} → ${showOutputs(example)}`),
  ]);
  process.exitCode = ExitStatus.different;
}

function explain({ alphabet }: Transducer, obstacle: Obstacle): { reason: string; inputs: string[] } {
  if (obstacle.outcome === "ambiguous") {
    return { reason: "it can give only one output for an input, once", inputs: [obstacle.input] };
  }
  const { prefix, loop, endings } = obstacle;
  return {
    reason: `the output for any number of ${quote(loop)} after ${quote(prefix)} depends on how the input ends`,
    inputs: endings.map((ending) => [prefix, loop, loop, loop, ending].filter(Boolean).join(alphabet.separator ?? "")),
  };
}
