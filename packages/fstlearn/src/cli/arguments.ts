// The arguments and options that many commands have.
import { InvalidArgumentError, Option } from "commander";

/** The help for a MODEL argument. */
export const MODEL = "a model file (.json), AT&T text (.att) or a Mealy machine (.dot)";

/** The help for an argument that may be either. */
export const BOX_OR_MODEL =
  "a JavaScript module (file.mjs, file.mjs#name, npm:package@version), or a model (.json, .att, .dot)";

/** The option that {@link jsonOption} declares. */
export interface JsonFlag {
  readonly json?: boolean;
}

/** `--json`, for a command with one result. */
export const jsonOption = (): Option => new Option("--json", "print one JSON object");

/** The end of a command's help. */
export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? "s" : ""}:${commands.map((command) => `\n  ${command}`).join("")}`;
}

function numberParser(kind: string, isValid: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && isValid(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${kind}.`);
  };
}

/** Parses a value whose range the library checks. */
export const number = numberParser("a number", (value) => !Number.isNaN(value));

/** Parses a value such as a time. */
export const positiveNumber = numberParser("a number above 0", (value) => value > 0);

/** Parses a count. */
export const positiveInteger = numberParser("a whole number above 0", (value) => Number.isInteger(value) && value > 0);

/** Collects the values of an option that may be given several times. */
export const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
