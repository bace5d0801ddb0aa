// AT&T text on disk: the text, OpenFst's symbol tables, and the receipt of an export.
import { rmSync } from "node:fs";
import type { AttExport, AttReadOptions, Dialect } from "@fstlearn/formats/att";
import { checksum, readReceipt, RECEIPT_KIND, receiptFor, receiptPath } from "./authorship.js";
import { Destination, type Inputs } from "./destination.js";
import { isStream, readText, statFile, writeAtomically } from "./files.js";

/** The symbol tables of the text at `path`. An export has only its own, whatever else lies beside it. */
export function readTables(path: string, text: string): Pick<AttReadOptions, "symbols" | "outputSymbols"> {
  const table = (ending: string): string | undefined => (statFile(path + ending) ? readText(path + ending) : undefined);
  const receipt = readReceipt(path);
  if (receipt && receipt.text === checksum(text))
    return receipt.dialect === "openfst" ? { symbols: table(".syms") } : {};
  return { symbols: table(".isyms") ?? table(".syms"), outputSymbols: table(".osyms") ?? table(".syms") };
}

/**
 * Writes an export, and returns the names of its text and table. An old file is ours if the receipt says so, or if it
 * already is what would be written. Only the result can tell that, so the rule is applied after the conversion.
 */
export async function writeAttFiles(
  path: string,
  dialect: Dialect,
  { text, symbols }: AttExport,
  { inputs, force }: { inputs: Inputs; force?: boolean },
): Promise<string[]> {
  const old = readReceipt(path);
  function destination(file: string, name: string, recorded?: string, content?: string): Destination {
    const isOurs = (found: string): boolean => found === content || checksum(found) === recorded;
    return new Destination(file, { name, endings: [".att"], isOurs }, inputs, force);
  }
  const table = destination(`${path}.syms`, "a symbol table", old?.table, symbols);
  const files: [Destination, string][] = [[destination(path, "AT&T text", old?.text, text), text]];
  if (symbols !== undefined) files.push([table, symbols]);
  const names = files.map(([{ path }]) => path);
  if (!isStream(path)) {
    files.push([new Destination(receiptPath(path), RECEIPT_KIND, inputs, force), receiptFor(dialect, text, symbols)]);
  }
  for (const [file] of files) await file.check();
  await writeAtomically(files.map(([{ path }, content]) => [path, content]));
  if (symbols === undefined && (await table.holdsOurs())) rmSync(table.path);
  return names;
}
