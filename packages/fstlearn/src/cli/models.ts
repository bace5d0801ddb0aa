// MODEL arguments and model files. Each format's code is loaded only when it is needed.
import { InputError } from "@fstlearn/algebra";
import { Transducer, type Automaton } from "@fstlearn/automata";
import type { AttReadOptions } from "@fstlearn/formats/att";
import { readModel, UnknownRingError, weakestVerdict, type ModelFile, type Provenance } from "@fstlearn/formats/model";
import { Alphabet, quote } from "@fstlearn/words";
import { readText } from "./files.js";
import { isAttPath, MODEL_ENDINGS, modelEnding } from "./model-paths.js";
import { advised, located, notice } from "./terminal.js";

/** How to read a MODEL. Only AT&T text has any use for these. */
export type ReadOptions = Pick<AttReadOptions, "dialect" | "dropCosts"> & {
  /** Symbols for identity arcs to cover, besides ASCII and those in the file. */
  readonly symbols?: Iterable<string>;
};

const readers: Record<string, (text: string, path: string, options: ReadOptions) => Promise<ModelFile>> = {
  ".json": readJson,
  ".att": readAttWithTables,
  ".dot": async (text) => ({ model: (await import("@fstlearn/formats/mealy")).readMealy(text) }),
};

async function readJson(text: string): Promise<ModelFile> {
  try {
    return readModel(text);
  } catch (error) {
    if (!(error instanceof UnknownRingError)) throw error;
    return readModel(text, [(await import("@fstlearn/expressions")).expressions]);
  }
}

async function readAttWithTables(text: string, path: string, options: ReadOptions): Promise<ModelFile> {
  const { CostError, DialectError, readAtt } = await import("@fstlearn/formats/att");
  const { dialect, dropCosts, symbols: extra = [] } = options;
  const tables = (dialect ?? "openfst") === "openfst" ? (await import("./att-files.js")).readTables(path, text) : {};
  const alphabet = [...Alphabet.ascii().symbols, ...extra];
  try {
    return { model: readAtt(text, { dialect, dropCosts, ...tables, alphabet }) };
  } catch (error) {
    const convert = (option: string): string => `convert it with "fstlearn export --to json ${option}"`;
    if (error instanceof CostError) throw advised(error, CostError, `to do without them, ${convert("--drop-costs")}`);
    throw advised(error, DialectError, `put OpenFst's table in ${quote(`${path}.syms`)}, or ${convert("--from foma")}`);
  }
}

/** Reads a MODEL over any semiring, with its provenance. An unfinished one gets a notice. */
export async function readModelFile(path: string, options: ReadOptions = {}): Promise<ModelFile> {
  const ending = modelEnding(path);
  if (!ending) {
    throw new InputError(`${quote(path)} is not a model: its name must end in ${MODEL_ENDINGS.join(", ")}`);
  }
  const file = await readers[ending](readText(path), path, options).catch((error: unknown) => {
    throw located(error, quote(path));
  });
  if (file.provenance?.verdict === "gave-up") {
    notice(`${quote(path)} is unfinished: learning gave up, so its outputs may be wrong`);
  }
  return file;
}

/** The machine from `path`, if it is a transducer. */
export function asTransducer(model: Automaton<unknown>, path: string): Transducer {
  if (model instanceof Transducer) return model;
  throw new InputError(
    `${quote(path)} holds an automaton over ${quote(model.semiring.name, 60)}, and this command needs a transducer`,
  );
}

/** Reads a MODEL that must be a transducer. */
export async function readTransducer(
  path: string,
  options?: ReadOptions,
): Promise<{ model: Transducer; provenance?: Provenance }> {
  const { model, provenance } = await readModelFile(path, options);
  return { model: asTransducer(model, path), provenance };
}

/** The symbols that machines read, and the characters that they write. */
function symbolsOf(models: readonly Transducer[]): Set<string> {
  const symbols = new Set(models.flatMap(({ alphabet }) => alphabet.symbols));
  for (const model of models.filter(({ outputAlphabet }) => !outputAlphabet)) {
    const { initial, arcs, final } = model.parts();
    for (const { word } of [...initial, ...arcs, ...final].flatMap(({ weight }) => weight)) {
      for (const character of word) symbols.add(character);
    }
  }
  return symbols;
}

/**
 * Reads the MODELs that a command works on. Identity arcs in each cover `symbols` and every symbol that another knows.
 * The provenance is for what is made from them, and has the weakest of their verdicts.
 */
export async function readOperands(
  paths: readonly string[],
  symbols = "",
): Promise<{ models: Transducer[]; provenance?: Provenance }> {
  const files = [];
  for (const path of paths) files.push(await readTransducer(path, { symbols }));
  const models = files.map(({ model }) => model);
  if (paths.length > 1 && paths.some(isAttPath)) {
    const all = { symbols: symbolsOf(models) };
    for (const [i, path] of paths.entries()) if (isAttPath(path)) models[i] = (await readTransducer(path, all)).model;
  }
  const verdict = weakestVerdict(...files.map(({ provenance }) => provenance?.verdict));
  return { models, provenance: verdict === "proved" ? undefined : { verdict, rank: null } };
}

/** The number of arcs. One with two outputs counts twice, as it does in the other formats. */
export function countArcs(model: Automaton<unknown>): number {
  let arcs = 0;
  for (const { weight } of model.arcs()) arcs += model instanceof Transducer ? (weight as unknown[]).length : 1;
  return arcs;
}
