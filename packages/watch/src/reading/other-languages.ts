// Scripts in Python, Ruby, Perl, PHP, Lua, Java, sed and the like. There is no one parser for them, but they spell
// searching and comparing much alike, so a string's role is told by the few tokens before and after it.
import type { Clues } from "@fstlearn/contracts";
import { Collector, HARMLESS_LENGTH, type Role } from "../collector.js";

/** A comment, a string with its prefix, a substitution or match between slashes, a name, a number, or an operator. */
const TOKEN =
  /(?<![$\w])(?:#|\/\/ |-- ).*|(?<prefix>\b[a-zA-Z]{0,2})?(?<quote>"""|'''|["'])(?<body>(?:\\[^]|(?!\k<quote>)[^\\]){0,20000})\k<quote>|(?<=\bs|\bm|[(,~] ?|\bwhen )\/(?<regex>(?:\\.|[^\\/\n]){1,2000})\/|\$?[\p{L}_][\p{L}\p{N}_]*|\d+|[=!]=+|=>|\S/gu;

const TAKES_NEEDLE =
  /^(str_?i?)?(replace(_?all|_?first)?|r?split|r?partition|r?find|r?index(_?of)?|starts?_?with|ends?_?with|[lr]?strip|remove(pre|suf)fix|contains|includes?|count|equals(IgnoreCase)?|has(Pre|Suf)fix|maketrans|tr|delete|pos)$/i;
const TAKES_PATTERN =
  /^(compile|g?subn?|g?match(es)?|fullmatch|search|find(all|iter)|scan|replaceAll|preg_\w+|MustCompile)$/;
const COMPARES = /^([=!]=+|eq|ne|case|when)$/;
/** A script's settings are compared with strings too, but they are no input. */
const SETTING = /\b(environ|getenv|ENV|argv|ARGV|__name__)\b/i;

const ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|([nrt0\\"']))/gi;
const CONTROLS: Partial<Record<string, string>> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

const unescaped = (body: string): string =>
  body.replace(ESCAPE, (_, byte?: string, unit?: string, other?: string) =>
    other ? (CONTROLS[other] ?? other) : String.fromCharCode(parseInt(byte ?? unit!, 16)),
  );

interface Token {
  readonly text: string;
  /** Present in a string. */
  readonly value?: string;
  readonly isPattern: boolean;
  readonly isOnSettingLine: boolean;
}

function tokensOf(script: string): Token[] {
  let [lineEnd, isOnSettingLine] = [-1, false];
  return [...script.matchAll(TOKEN)].flatMap(({ 0: text, groups, index }) => {
    const { prefix = "", body, regex } = groups!;
    if (index > lineEnd) {
      lineEnd = `${script}\n`.indexOf("\n", index);
      isOnSettingLine = SETTING.test(script.slice(index, lineEnd));
    }
    if (/^(#|\/\/ |-- )/.test(text)) return [];
    const value = regex ?? (body === undefined || /r/i.test(prefix) ? body : unescaped(body));
    return { text, value, isPattern: regex !== undefined, isOnSettingLine };
  });
}

/** The role of the value that takes up the tokens from `first` to `last`: a string, a name, or a list in brackets. */
function roleAt(tokens: readonly Token[], first: number, last: number): Role {
  const [callee, before, after, next] = [first - 2, first - 1, last + 1, last + 2].map((at) => tokens[at]?.text ?? "");
  if (tokens[first].isOnSettingLine) return undefined;
  const isString = tokens[first].value !== undefined;
  if (before === "(" && after !== ".") {
    if (TAKES_PATTERN.test(callee) || (tokens[first - 4]?.text === "re" && callee === "split")) return "pattern";
    if (TAKES_NEEDLE.test(callee)) return "needle";
  }
  if (before === "in" && !isString && tokens[first - 3]?.text !== "for") return "members";
  if (!isString && first === last) {
    const isIndexed = after === "[" && tokens[last + 2]?.value === undefined;
    const isSearched = after === "." && /^(get|fetch)$/.test(next) && tokens[last + 4]?.value === undefined;
    if (isIndexed || isSearched || (after === "." && next === "items")) return "keys";
    // Which of two names holds the input cannot be told, but a constant's name is in capitals.
    if (!/^[A-Z_\d]+$/.test(tokens[first].text) || /^[A-Z_\d]+$/.test(COMPARES.test(before) ? callee : next))
      return undefined;
    if (tokens[COMPARES.test(before) ? first - 2 : last + 2]?.value !== undefined) return undefined;
  }
  return COMPARES.test(before) || COMPARES.test(after) || (isString && (after === "in" || before === "in"))
    ? "needle"
    : undefined;
}

/** The patterns, needles and entries of a script in any language. Its other strings are left out. */
export function readScript(script: string): Partial<Clues> {
  const tokens = tokensOf(script);
  const collector = new Collector();
  const roleOfName = new Map<string, Role>();
  const closing = new Map<number, number>();
  const open: number[] = [];
  tokens.forEach(({ text, value }, at) => {
    if (value === undefined && "([{".includes(text)) open.push(at);
    else if (value === undefined && ")]}".includes(text) && open.length > 0) closing.set(open.pop()!, at);
    else if (value === undefined && !roleOfName.get(text)) roleOfName.set(text, roleAt(tokens, at, at));
  });

  tokens.forEach(({ text, value, isPattern, isOnSettingLine }, first) => {
    if (/^\d/.test(text)) collector.addNumber(Number(text), undefined);
    if (isPattern || (value?.length ?? Infinity) <= HARMLESS_LENGTH) {
      return collector.addString(value!, isPattern ? "pattern" : "needle");
    }
    const last = value === undefined ? closing.get(first) : first;
    if (last === undefined || isOnSettingLine) return;
    const isArguments = text === "(" && /^[\p{L}_]/u.test(tokens[first - 1]?.text) && tokens[first - 1].text !== "in";
    const named = tokens[first - 1]?.text === "=" ? roleOfName.get(tokens[first - 2]?.text) : undefined;
    const role = isArguments ? undefined : (roleAt(tokens, first, last) ?? named);
    if (role === undefined) return;
    if (value !== undefined) return role === "keys" ? undefined : collector.addString(value, role);
    // In a table, a string after a colon or an arrow is a value, and only keys are looked up.
    for (let at = first + 1; at < last; at++) {
      const isKey = /^(:|=>)$/.test(tokens[at + 1].text);
      const isMember =
        role !== "keys" && /^[,([{]$/.test(tokens[at - 1].text) && !closing.has(at - 1 > first ? at - 1 : -1);
      if (tokens[at].value !== undefined && (isKey || isMember)) collector.addString(tokens[at].value!, "members");
    }
  });
  return { ...collector.clues(), literals: [] };
}
