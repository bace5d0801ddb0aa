// A command line may hold credentials, so its text goes to the shell and nowhere else.
import { statFile } from "../files.js";
import { identify } from "../identity.js";
import { type Conceal, concealing } from "../secrets.js";
import { joinSources } from "../source.js";
import type { Connection } from "../target.js";

const SCRIPT_ENDING = /\.(py|[cm]?[jt]s|sh|rb|pl|php|lua|java|go|sed|awk|jq|r|jl)$/i;

const SHELL_WORD = /(?:"[^"]*"|'[^']*'|[^\s"'<>|;&()])+/g;

const isScript = (path: string): boolean => {
  const stats = statFile(path);
  return stats !== undefined && (SCRIPT_ENDING.test(path) || (stats.mode & 0o111) !== 0);
};

/** What may be told about a shell command. `role` is how it is spoken to. */
export function describeCommand(
  command: string,
  role: string,
): Pick<Required<Connection>, "identify" | "source"> & { conceal: Conceal } {
  const unquoted = (word: string): string => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2");
  const scripts: string[] = [];
  const rest = command.replace(SHELL_WORD, (word) => {
    const path = unquoted(word).replace(/^--file=/, "");
    if (!isScript(path)) return `${word} ${path}`;
    scripts.push(path);
    return "";
  });
  const source = joinSources(scripts);
  return {
    identify: (salt) => identify("the command", `${role} ${command}\n${source}`, salt),
    source: () => source,
    conceal: concealing(rest),
  };
}
