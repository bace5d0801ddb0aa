// Tells an exception that is about the input from one that is about the network or the system.
import { getSystemErrorMap, inspect } from "node:util";

/** Any thrown value as text, without a stack trace. */
export function describeThrown(thrown: unknown): string {
  if (thrown instanceof Error) return `${thrown.name}: ${thrown.message}`;
  return typeof thrown === "string" ? thrown : inspect(thrown, { breakLength: Infinity });
}

// Every system error is an outage but these, which an input can cause when it is used as a name or an argument.
const OF_ARGUMENTS = /^E(NOENT|NOTDIR|ISDIR|EXIST|LOOP|NAMETOOLONG|INVAL|ILSEQ|CHARSET|RANGE|2BIG|OF)$/;
const REACHING_OUT = /^(connect|bind|listen|getaddrinfo|query|spawn)/;

const OUTAGE_CODE =
  /^(ENOTFOUND|E(CONN|SERVFAIL|REFUSED|DQUOT|STALE)|UND_ERR_|ERR_(SOCKET|TLS|SSL|HTTP2|NETWORK|STREAM_PREMATURE|WORKER_OUT))|TIMED?_?OUT|CERT_|_CERT|^UNABLE_TO_VERIFY|^SQLITE_(BUSY|LOCKED|IOERR|FULL)/;

// How other languages, and libraries that keep only a message, say the same.
const OUTAGE_WORDS = new RegExp(
  [
    "\\btimed[ -]?out\\b|\\btime-?out\\b|(Timeout|Abort|Connection\\w{0,10}|Network|BrokenPipe)(Error|Exception)",
    "deadline exceeded|socket hang up|fetch failed|broken pipe|(failed|unable) to connect|could(n't| not) connect",
    "connection (refused|reset|aborted|closed|lost|terminated|error)|network is (unreachable|down)|no route to host",
    "assign requested address|address already in use|could not resolve host|name or service not known",
    "temporary failure|temporarily unavailable|service unavailable|bad gateway|too many (requests|open files)",
    "no space left|cannot allocate memory",
  ].join("|"),
  "gi",
);

let systemCodes: Set<string> | undefined;

function isOutageCode(code: string): boolean {
  systemCodes ??= new Set(Array.from(getSystemErrorMap().values(), ([name]) => name));
  return OUTAGE_CODE.test(code) || (code.startsWith("E") && systemCodes.has(code) && !OF_ARGUMENTS.test(code));
}

/** Whether an exception's text tells of an outage, in words that it did not merely copy from the input. */
export function tellsOfOutage(text: string, input: string): boolean {
  const start = text.slice(0, 1000);
  const signs = [
    ...(start.match(OUTAGE_WORDS) ?? []),
    ...(start.match(/\bE[A-Z_]{3,}\b/g)?.filter(isOutageCode) ?? []),
  ];
  return signs.some((sign) => !input.toLowerCase().includes(sign.toLowerCase()));
}

/** Whether an HTTP status says that the same request may succeed later. */
export const isPassingStatus = (status: unknown): boolean =>
  typeof status === "number" &&
  ([408, 425, 429].includes(status) || (status >= 500 && status < 600 && status !== 501 && status !== 505));

// Causes may form a cycle.
const MAX_CAUSES = 32;

/** Whether an exception, or one of its causes, tells of the network or the system rather than of the input. */
export function isOutage(thrown: unknown, input: string): boolean {
  const causes = [thrown];
  for (const each of causes) {
    if (typeof each === "string" && tellsOfOutage(each, input)) return true;
    if (typeof each !== "object" || each === null) continue;
    const { code, syscall, name, message, cause, errors, response, status, statusCode } = each as Record<
      string,
      unknown
    >;
    if (typeof code === "string" && isOutageCode(code)) return true;
    if (typeof syscall === "string" && REACHING_OUT.test(syscall)) return true;
    if (isPassingStatus(status) || isPassingStatus(statusCode)) return true;
    if (causes.length > MAX_CAUSES) continue;
    causes.push(name, message, cause, response, ...(Array.isArray(errors) ? (errors.slice(0, 4) as unknown[]) : []));
  }
  return false;
}
