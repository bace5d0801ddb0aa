import { InputError } from "@fstlearn/algebra";
import { compilePattern, restrictInputs, restrictOutputs, type Pattern } from "@fstlearn/automata";
import type { Command } from "commander";
import { examples, MODEL } from "../arguments.js";
import { readOperands } from "../models.js";
import { addLimitOptions, limitsOf, type LimitFlags } from "../operations/limits.js";
import { addResultOptions, saveResult, type ResultFlags } from "../operations/result.js";

interface Flags extends LimitFlags, ResultFlags {
  readonly inputs?: string;
  readonly outputs?: string;
  readonly invert?: boolean;
  readonly ignoreCase?: boolean;
}

/** Keeps only some inputs or outputs of a machine. */
export default function (command: Command): void {
  addLimitOptions(addResultOptions(command))
    .description("keep only the inputs or outputs that match a regular expression as a whole")
    .argument("<model>", MODEL)
    .option("--inputs <pattern>", "the inputs to keep")
    .option("--outputs <pattern>", "the outputs to keep")
    .option("--invert", "keep those that do not match instead")
    .option("-i, --ignore-case", "match letters in either case")
    .addHelpText("after", examples("fstlearn restrict model.json --inputs '[a-z]+' -o words.json"))
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { inputs, outputs, invert, ignoreCase } = flags;
  if (inputs === undefined && outputs === undefined) throw new InputError("give --inputs or --outputs, with a pattern");
  const compile = (source: string): Promise<Pattern> =>
    compilePattern(source, { whole: true, negate: invert, ignoreCase });
  const { models, provenance } = await readOperands([path]);
  const limits = limitsOf(flags);
  let [model] = models;
  if (inputs !== undefined) model = restrictInputs(model, await compile(inputs), limits);
  if (outputs !== undefined) model = restrictOutputs(model, await compile(outputs), limits);
  await saveResult(model, provenance, flags);
}
