import { isIP } from "node:net";
import { InputError } from "@fstlearn/algebra";
import { within } from "@fstlearn/contracts";
import { Redis, type RedisOptions } from "ioredis";

const CONNECT_MS = 10_000;
const RECONNECT_MS = 500;

/** The queue cannot be used, or a worker reported a fault. */
export class QueueError extends InputError {
  override name = "QueueError";
}

/** Where a queue is. */
export interface QueueAddress {
  /** Such as `redis://:password@host:6379/0`, or `rediss://…` for TLS. There is no default. */
  readonly url: string;
  /** Keeps apart the black boxes that share a server. The default is `fstlearn`. */
  readonly name?: string;
}

/** A client that can end the copies that BullMQ makes of it, which would otherwise reconnect forever. */
class Client extends Redis {
  private readonly copies: Redis[] = [];

  override duplicate(options?: Partial<RedisOptions>): Redis {
    const copy = super.duplicate(options).on("error", () => {});
    // BullMQ names its connections, and stops if an ACL forbids that. Nothing here reads the names.
    this.copies.push(Object.assign(copy, { client: () => Promise.resolve("OK") }));
    return copy;
  }

  /** Disconnects for good. */
  disconnectAll(): void {
    for (const client of [this, ...this.copies]) {
      client.options.retryStrategy = () => null;
      client.disconnect();
    }
  }
}

/** A live connection to a queue's server. */
export interface Server {
  readonly redis: Client;
  readonly name: string;
  /** The queue and its server for messages, without credentials. */
  readonly shown: string;
}

/** One of a queue's keys. */
export const keyOf = (name: string, part: string): string => `bull:${name}:${part}`;

/** Results travel as events. Whoever adds or awaits some puts off their end by this long, so none outlives a run for long. */
const EVENT_LIFE_SECONDS = 600;

/** Has the server forget a queue's events, unless this is called again in time. */
export const expireEvents = ({ redis, name }: Server): Promise<unknown> =>
  briefly(redis.expire(keyOf(name, "events"), EVENT_LIFE_SECONDS));

/** BullMQ would wait in silence on a server that refuses its scripts. A write to two keys meets the same refusal. */
async function checkUsable(redis: Client, name: string, shown: string): Promise<void> {
  const probe = redis.eval(
    'return redis.call("DEL", KEYS[1], KEYS[2])',
    2,
    keyOf(name, "probe-a"),
    keyOf(name, "probe-b"),
  );
  await within(CONNECT_MS, probe).catch(({ message }: Error) => {
    const kind = /READONLY|read only/.test(message)
      ? "a replica"
      : /^(CROSSSLOT|MOVED|CLUSTERDOWN)/.test(message) && "a cluster";
    const reason = kind ? `it is ${kind}, and a single server that takes writes is needed` : printable(message);
    throw new QueueError(`cannot use ${shown}: ${reason}`);
  });
}

/** Fails if the server cannot be reached now. Once connected, it reconnects for as long as it is open. */
export async function connect({ url, name = "fstlearn" }: QueueAddress, signal?: AbortSignal): Promise<Server> {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  // The address is not repeated, since it may hold a password.
  if (!address?.hostname || !/^rediss?:$/.test(address.protocol) || !/^(\/\d*)?$/.test(address.pathname)) {
    throw new QueueError(
      "the queue's address must have the form redis://HOST:PORT or redis://USER:PASSWORD@HOST:PORT/DB",
    );
  }
  if (/%(?![0-9a-f]{2})/i.test(url)) throw new QueueError("a % in the queue's address must be written as %25");
  if (!/^[\w.-]+$/.test(name)) throw new QueueError("a queue's name may hold only letters, digits, dots, _ and -");
  const shown = `the queue "${name}" at ${address.protocol}//${address.host}`;

  // The client knows the scheme only in lower case, and sends no name for the certificate unless it is told to.
  const host = address.hostname.replace(/^\[|\]$/g, "");
  const redis = new Client(address.href, {
    tls: address.protocol === "rediss:" ? { servername: isIP(host) ? undefined : host } : undefined,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    disconnectTimeout: 100,
  });
  let timer: NodeJS.Timeout | undefined;
  let abort!: () => void;
  try {
    await new Promise((resolve, reject) => {
      abort = () => reject(new Error("interrupted"));
      signal?.addEventListener("abort", abort);
      timer = setTimeout(() => reject(new Error(`no reply in ${CONNECT_MS / 1000} s`)), CONNECT_MS);
      // The listener stays: later errors only mean that it is reconnecting.
      redis.on("error", reject).once("ready", resolve);
    });
    await checkUsable(redis, name, shown);
    return { redis, name, shown };
  } catch (error) {
    redis.disconnect();
    signal?.throwIfAborted();
    if (error instanceof QueueError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new QueueError(`cannot reach ${shown}: ${code ?? printable(message)}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Text from another machine, made safe for a terminal. */
export const printable = (text: string): string =>
  String(text)
    .slice(0, 2000)
    .replace(/\p{Cc}/gu, " ");

/** Waits for work that needs the server, but not for long, since the server may be gone. */
export const briefly = <T>(work: Promise<T>, milliseconds = 1000): Promise<T | undefined> =>
  within(
    milliseconds,
    work.catch(() => undefined),
  );
