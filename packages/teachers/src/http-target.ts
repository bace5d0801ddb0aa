import type { Agent, IncomingMessage, OutgoingHttpHeaders, request } from "node:http";
import { pipeline, type Readable } from "node:stream";
import { InputError, LimitError } from "@fstlearn/algebra";
import type { Reply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { Outage, QueryError, showText } from "./faults.js";
import { identify } from "./identity.js";
import { decodeOutput, parseReply } from "./json-reply.js";
import { readBody } from "./read-body.js";
import { concealing, type Conceal } from "./secrets.js";
import type { BoxTarget } from "./target.js";
import { isPassingStatus } from "./thrown.js";

const REFUSES_INPUT = [400, 422];

/** How to talk to an HTTP endpoint. */
export interface HttpOptions {
  /** Sent with each query. Their values stay out of messages and journals. */
  readonly headers?: Readonly<Record<string, string>>;
}

interface Endpoint {
  readonly url: URL;
  /** The address without user, password, path and query. */
  readonly shown: string;
  readonly headers: OutgoingHttpHeaders;
  /** A server may repeat the path or a header when it complains. */
  readonly conceal: Conceal;
  readonly send: typeof request;
}

function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  // The address is not repeated, since it may hold a password.
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError("the black box's address is not a valid http:// or https:// URL");
  }
  if (/%(?![0-9a-f]{2})/i.test(url.username + url.password)) {
    throw new InputError("a % in the user name or password of the black box's address must be written as %25");
  }
  return url;
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers["content-encoding"]?.toLowerCase() ?? "identity";
  if (encoding === "identity") return response;
  const { createBrotliDecompress, createUnzip } = process.getBuiltinModule("node:zlib");
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

/** `Retry-After` holds seconds or a date. */
function retryAfterMs({ headers }: IncomingMessage): number | undefined {
  const value = headers["retry-after"] ?? "";
  const milliseconds = /^\d+$/.test(value) ? 1000 * Number(value) : Date.parse(value) - Date.now();
  return milliseconds > 0 ? milliseconds : undefined;
}

async function post(endpoint: Endpoint, agent: Agent, input: string): Promise<[IncomingMessage, Buffer]> {
  const { url, shown, headers, conceal, send } = endpoint;
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      send(url, { method: "POST", agent, headers }, resolve).on("error", reject).end(JSON.stringify(input));
    });
    return [response, await readBody(input, decompressed(response))];
  } catch (error) {
    if (error instanceof LimitError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (/^(Z_DATA_ERROR|ERR__ERROR)/.test(code ?? ""))
      throw new QueryError(input, "sent a reply that cannot be decompressed");
    throw new Outage(`at ${shown} could not be reached: ${code ?? showText(conceal(message))}`, true);
  }
}

async function query(endpoint: Endpoint, agent: Agent, input: string): Promise<Reply> {
  const { shown, conceal } = endpoint;
  const [response, body] = await post(endpoint, agent, input);
  const status = response.statusCode!;
  if (status === 200) return parseReply(input, decodeOutput(input, body), conceal);
  if (REFUSES_INPUT.includes(status))
    return { error: `HTTP status ${status} ${conceal(body.toString("utf8", 0, 1000))}` };
  const what = `at ${shown} replied with HTTP status ${status}`;
  if (isPassingStatus(status)) throw new Outage(what, true, retryAfterMs(response));
  // It says nothing about this input, so no other is worth asking.
  throw new QueryError(input, response.headers.location ? `${what}; redirects are not followed` : what, "outage");
}

/**
 * An HTTP endpoint. Each query is a POST of one JSON string, and status 200 brings a JSON answer. Status 400 or 422
 * counts as an exception. No other address is contacted: redirects are not followed.
 */
export function httpTarget(address: string, { headers: given = {} }: HttpOptions = {}): BoxTarget {
  return async () => {
    const url = parseAddress(address);
    const http = await import("node:http");
    const { Agent, request } = url.protocol === "https:" ? await import("node:https") : http;
    Object.entries(given).forEach(([name, value], i) => {
      try {
        http.validateHeaderName(name);
        http.validateHeaderValue(name, value);
      } catch {
        throw new InputError(`header number ${i + 1} has a character that HTTP does not allow`);
      }
    });
    const json = "application/json";
    const headers = { "content-type": json, accept: json, "accept-encoding": "gzip, deflate, br", ...given };
    const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    const secrets = [login, Buffer.from(login).toString("base64"), url.pathname, url.search, ...Object.values(given)];
    const endpoint = { url, shown: quote(url.origin), headers, conceal: concealing(secrets.join(" ")), send: request };
    return {
      open() {
        const agent = new Agent({ keepAlive: true });
        return {
          capacity: 1,
          ask: async ([input], receive) => receive([await query(endpoint, agent, input)]),
          close: () => agent.destroy(),
        };
      },
      identify: (salt) => ({
        ...identify(`the address ${endpoint.shown}`, url.origin + url.pathname + url.search, salt),
        isAddress: true,
      }),
      close() {},
    };
  };
}
