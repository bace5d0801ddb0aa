import type { Agent, IncomingMessage, request } from "node:http";
import { InputError, LimitError } from "@fstlearn/algebra";
import type { Reply } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { Outage, QueryError, showText } from "./faults.js";
import { identify } from "./identity.js";
import { decodeOutput, parseReply } from "./json-reply.js";
import { readBody } from "./read-body.js";
import type { BoxTarget } from "./target.js";

const REFUSES_INPUT = [400, 422];
const TRY_LATER = [408, 425, 429];

interface Endpoint {
  readonly url: URL;
  /** The address without user, password and query. */
  readonly shown: string;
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

async function post({ url, shown, send }: Endpoint, agent: Agent, input: string): Promise<[IncomingMessage, Buffer]> {
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const headers = { "content-type": "application/json", accept: "application/json" };
      send(url, { method: "POST", agent, headers }, resolve).on("error", reject).end(JSON.stringify(input));
    });
    return [response, await readBody(input, response)];
  } catch (error) {
    if (error instanceof LimitError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Outage(`at ${shown} could not be reached: ${code ?? showText(message)}`, true);
  }
}

async function query(endpoint: Endpoint, agent: Agent, input: string): Promise<Reply> {
  const [response, body] = await post(endpoint, agent, input);
  const status = response.statusCode!;
  if (status === 200) return parseReply(input, decodeOutput(input, body), (text) => text);
  if (REFUSES_INPUT.includes(status)) return { error: `HTTP status ${status} ${body.toString("utf8", 0, 1000)}` };
  const what = `at ${endpoint.shown} replied with HTTP status ${status}`;
  if (status >= 500 || TRY_LATER.includes(status)) throw new Outage(what, true);
  throw new QueryError(input, response.headers.location ? `${what}; redirects are not followed` : what);
}

/**
 * An HTTP endpoint. Each query is a POST of one JSON string, and status 200 brings a JSON answer. Status 400 or 422
 * counts as an exception. No other address is contacted: redirects are not followed.
 */
export function httpTarget(address: string): BoxTarget {
  return async () => {
    const url = parseAddress(address);
    const http = url.protocol === "https:" ? await import("node:https") : await import("node:http");
    const endpoint = { url, shown: quote(url.origin), send: http.request };
    return {
      open() {
        const agent = new http.Agent({ keepAlive: true });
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
