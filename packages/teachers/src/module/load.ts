import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { showText } from "../faults.js";
import { statFile } from "../files.js";
import { isStrings } from "../is-strings.js";
import type { Declarations } from "../target.js";
import { describeThrown } from "../thrown.js";
import type { ModuleName } from "./module-name.js";
import type { Loaded } from "./protocol.js";

type Exports = Record<string, unknown>;

const MISTAKEN_FOR_COMMONJS = /^SyntaxError: (Unexpected token 'export'|Cannot use import statement)/;

const TYPESCRIPT = /Unknown file extension "\.[cm]?tsx?"|Stripping types|strip-only mode/;

/** What to do about a failure to load, if it is a common one. */
function adviceOn(thrown: string): string {
  if (MISTAKEN_FOR_COMMONJS.test(thrown)) return "; end the name of an ES module in .mjs";
  if (!TYPESCRIPT.test(thrown)) return "";
  return '; compile TypeScript first, or install tsx and set NODE_OPTIONS="--import tsx" (Node 22.18 or later runs it if it only adds types)';
}

/** A file if there is one of that name, and otherwise what `import` would find from the folder, or else `require`. */
function locate({ name, folder, shown }: ModuleName): string {
  const importer = pathToFileURL(resolve(folder, "importer.js"));
  const required = (request: string): string => pathToFileURL(createRequire(importer).resolve(request)).href;
  const ways = [
    () => pathToFileURL(realpathSync(resolve(folder, name))).href,
    () => import.meta.resolve(name, importer.href),
    () => required(name),
    () => required(resolve(folder, name)),
  ];
  let reason = "it is neither a file nor an installed package";
  for (const way of ways) {
    try {
      const url = way();
      if (url.startsWith("node:") || statFile(fileURLToPath(url))) return url;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "ERR_PACKAGE_PATH_NOT_EXPORTED") reason = 'its package does not list it under "exports"';
    }
  }
  throw new InputError(`cannot find the module ${quote(shown)}: ${reason}`);
}

/** The function at a dotted path, called as a method of what holds it. */
function functionAt(root: unknown, path: string): ((input: string) => unknown) | undefined {
  let holder: unknown;
  let value = root;
  for (const key of path.split(".")) {
    holder = value;
    value = (holder as Exports | undefined)?.[key];
  }
  return typeof value === "function" ? (value.bind(holder) as (input: string) => unknown) : undefined;
}

function missingExport(name: string, exportName: string, roots: readonly Exports[]): InputError {
  const functions = roots.flatMap((root) => Object.keys(root).filter((key) => typeof root[key] === "function"));
  const names = [...new Set(functions)].map((key) => quote(key));
  const wanted = exportName === "default" ? "as its default export" : `named ${quote(exportName)}`;
  const list = names.slice(0, 12).join(", ") + (names.length > 12 ? ", …" : "");
  const advice = names.length > 0 ? `; after a #, name one of ${list}` : "";
  return new InputError(`the module ${quote(name)} exports no function ${wanted}${advice}`);
}

function declarationsOf(name: string, roots: readonly Exports[]): Declarations {
  const [alphabet, separator, examples, pattern] = ["alphabet", "separator", "examples", "characters"].map((key) => {
    const value = roots[0][key] ?? roots[1][key] ?? undefined;
    return value instanceof Set ? [...(value as Set<unknown>)] : value;
  });
  if (alphabet !== undefined && typeof alphabet !== "string" && !isStrings(alphabet)) {
    throw new InputError(`the alphabet that ${quote(name)} exports is neither a string nor an array of tokens`);
  }
  if (examples !== undefined && !isStrings(examples)) {
    throw new InputError(`the examples that ${quote(name)} exports are not an array of strings`);
  }
  const hasTokens = isStrings(alphabet) && typeof separator === "string";
  // Modules export many things by this name, so only a pattern in Unicode mode is taken for a declaration.
  const characters = pattern instanceof RegExp && pattern.flags === "u" ? pattern.source : undefined;
  return { alphabet, characters, separator: hasTokens ? separator : undefined, examples };
}

/** Imports a module, and finds the function in it. */
export async function load(module: ModuleName): Promise<{ call: (input: string) => unknown; loaded: Loaded }> {
  const { shown: name, exportName } = module;
  const url = locate(module);
  const namespace = (await import(url).catch((error: unknown) => {
    const thrown = describeThrown(error);
    throw new InputError(`cannot load the module ${quote(name)}: ${showText(thrown)}${adviceOn(thrown)}`);
  })) as Exports;

  // What CommonJS exports is found under `default`.
  const roots = [namespace, Object(namespace.default) as Exports];
  const call = functionAt(roots[0], exportName) ?? functionAt(roots[1], exportName);
  if (!call) throw missingExport(name, exportName, roots);
  const location = url.startsWith("file:") ? fileURLToPath(url) : url;
  return { call, loaded: { location, declared: declarationsOf(name, roots) } };
}
