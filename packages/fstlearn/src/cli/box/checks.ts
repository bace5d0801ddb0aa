// Mistakes in the options about a black box that no single option's parser can see.
import { InputError } from "@fstlearn/algebra";
import { quote } from "@fstlearn/words";
import { statFile } from "../files.js";
import { notice } from "../terminal.js";
import type { BoxFlags } from "./options.js";

/** The options that stand in for a module. */
export const SOURCES = ["exec", "filter", "url", "queue"] as const;

// Options that only make sense beside another.
const NEEDS = [
  ["filterNewline", "filter"],
  ["queueName", "queue"],
  ["queueTimeout", "queue"],
] as const;

const OTHER_LANGUAGE = /\.(py|sh|rb|pl|php|lua|jar|java|sed|awk|jq|r|jl|go|rs|c|cpp|exe)$/i;

const FOR_WORKERS = ["queryTimeout", "showPrints"] as const;

const flag = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

/** Throws unless the module and the options name exactly one black box, and the other options suit it. */
export function checkBoxFlags(spec: string | undefined, flags: BoxFlags): void {
  const given = (key: keyof BoxFlags): boolean => flags[key] !== undefined;
  const sources = SOURCES.filter(given);
  const empty = sources.find((key) => flags[key]!.trim() === "");
  if (empty) throw new InputError(`${flag(empty)} is empty`);
  const named = [...(spec === undefined ? [] : ["a module"]), ...sources.map(flag)];
  if (named.length === 0) throw new InputError("name a black box: a module, --exec, --filter or --url");
  if (named.length > 1) throw new InputError(`name one black box, not ${named.join(" and ")}`);
  if (spec !== undefined && OTHER_LANGUAGE.test(spec) && statFile(spec)) {
    throw new InputError(`${quote(spec)} is not a JavaScript module; run another program with --exec or --filter`);
  }
  const lone = NEEDS.find(([key, needed]) => given(key) && !given(needed));
  if (lone) throw new InputError(`${flag(lone[0])} needs ${flag(lone[1])}`);
  const misplaced = given("queue") && FOR_WORKERS.find(given);
  if (misplaced) throw new InputError(`with --queue, give ${flag(misplaced)} to the workers`);
}

/** Throws on an option that a user would expect to change the result, where there are only models. */
export function refuseBoxFlags(flags: BoxFlags): void {
  const unused = ([...SOURCES, "journal", "tokens", "separator"] as const).find((key) => flags[key] !== undefined);
  if (unused) throw new InputError(`${flag(unused)} is for a black box, not for a model`);
}

/** Says so if part of an alphabet looks like a range or an escape, which it is not. */
export function noteLiteralAlphabet(alphabet: string): void {
  const ranges = alphabet.match(/[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d/g) ?? [];
  const isGap = (range: string): boolean =>
    range[0] < range[2] && !alphabet.includes(String.fromCharCode(range.charCodeAt(0) + 1));
  const piece = ranges.find(isGap) ?? /\\[nrt]/.exec(alphabet)?.[0];
  if (piece) notice(`--alphabet has no ranges or escapes, so ${piece} is ${piece.length} symbols`);
}
