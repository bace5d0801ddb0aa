import { readFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { InputError, LimitError } from "@fstlearn/algebra";
import { within, type Survey, type SurveyRequest } from "@fstlearn/contracts";
import { quote } from "@fstlearn/words";
import { Outage } from "../faults.js";
import { HOST_URL } from "../host-url.js";
import { identify } from "../identity.js";
import { Conversation } from "../processes/conversation.js";
import { Supervisor } from "../processes/supervisor.js";
import type { Channel, Receiver, BoxTarget } from "../target.js";
import { findModule, type ModuleName } from "./module-name.js";
import { type Loaded, type Message, MESSAGE_DESCRIPTOR, type Request, REQUEST_DESCRIPTOR } from "./protocol.js";

const LEAST_LOADING_SECONDS = 30;
/** Watching ends by itself well before this, unless the function hangs. */
const SURVEY_MS = 15_000;

type MessageOf<Kind> = Extract<Message, { kind: Kind }>;

/** A Node process that runs the module. */
class Host implements Channel {
  readonly capacity = 2 ** 14;
  readonly writesJournal = true;
  private readonly conversation: Conversation;

  constructor(supervisor: Supervisor) {
    // The flag lets the host look for packages from the working folder.
    const args = ["--experimental-import-meta-resolve", fileURLToPath(HOST_URL)];
    const child = supervisor.start(process.execPath, args, { stdio: ["ignore", "pipe", "pipe", "pipe", "pipe"] });
    const { stdio, stdout } = child.process;
    child.collectPrints(stdout!);
    const [requests, messages] = [stdio[REQUEST_DESCRIPTOR] as Writable, stdio[MESSAGE_DESCRIPTOR] as Readable];
    this.conversation = new Conversation(child, requests, messages, () => new Outage("wrote to its host's pipe"));
  }

  async load(module: ModuleName, timeoutSeconds: number, signal?: AbortSignal): Promise<Loaded> {
    const seconds = Math.min(Math.max(timeoutSeconds, LEAST_LOADING_SECONDS), 2 ** 21);
    const stop = (): void => void this.close();
    let tooSlow = false;
    const timer = setTimeout(() => {
      tooSlow = true;
      stop();
    }, 1000 * seconds);
    signal?.addEventListener("abort", stop);
    try {
      return (await this.inquire<"loaded">({ kind: "load", module })).loaded;
    } catch (error) {
      await this.close();
      signal?.throwIfAborted();
      if (!(error instanceof Outage)) throw error;
      const what = tooSlow ? `timed out after ${seconds} s` : error.message;
      throw new InputError(`cannot load the module ${quote(module.shown)}: it ${what}`);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  /** Watches the module, and ends. A hang or a crash is left for the queries to find, which can name its input. */
  async survey(module: ModuleName, request: SurveyRequest, milliseconds: number): Promise<Survey | undefined> {
    const message = this.inquire<"survey">({ kind: "survey", module, request }).catch(() => undefined);
    const answer = await within(milliseconds, message);
    void this.close();
    return answer?.survey;
  }

  ask(inputs: readonly string[], receive: Receiver, journal?: string): Promise<void> {
    let missing = inputs.length;
    return this.request({ kind: "ask", inputs, journal }, (message) => {
      const { replies } = message as MessageOf<"replies">;
      receive(replies);
      return (missing -= replies.length) === 0;
    });
  }

  close(): Promise<void> {
    return this.conversation.close();
  }

  /** Sends a request that has one message for an answer. */
  private async inquire<Kind>(request: Request): Promise<MessageOf<Kind>> {
    let answer!: Message;
    await this.request(request, (message) => {
      answer = message;
      return true;
    });
    return answer as MessageOf<Kind>;
  }

  private request(request: Request, isLast: (message: Message) => boolean): Promise<void> {
    const hear = (lines: Buffer): boolean =>
      lines
        .toString()
        .split("\n")
        .some((line) => isLast(parseMessage(line)));
    return this.conversation.request(`${JSON.stringify(request)}\n`, { hear });
  }
}

function parseMessage(line: string): Message {
  const message = JSON.parse(line) as Message;
  if (message.kind === "bad-input") throw Object.assign(new InputError(message.message), { input: message.input });
  if (message.kind === "outage") throw new Outage(message.message, true);
  if (message.kind === "limit")
    throw Object.assign(new LimitError(message.limit, message.message), { input: message.input });
  return message;
}

/**
 * A function in an ES or CommonJS module, sync or async. `spec` is a path, an installed package, or `npm:` and a package
 * for npm to fetch, with `#name` unless the default export is meant. Each job runs it in a Node process of its own.
 */
export function moduleTarget(spec: string): BoxTarget {
  return async (settings) => {
    const { timeoutSeconds, signal, onPrint } = settings;
    const module = await findModule(spec, settings);
    signal?.throwIfAborted();
    const supervisor = new Supervisor(onPrint);
    try {
      const [first, start] = [new Host(supervisor), performance.now()];
      const { declared, location } = await first.load(module, timeoutSeconds, signal);
      const loadingMs = performance.now() - start;
      // A file is known by its content, so it may move.
      const code = location.startsWith("node:") ? Buffer.from(location) : readFileSync(location);
      const spare = [first];
      return {
        declared,
        async open() {
          if (spare.length > 0) return spare.pop()!;
          const host = new Host(supervisor);
          await host.load(module, timeoutSeconds); // after an abort, closing the supervisor ends this
          return host;
        },
        identify: (salt) =>
          identify(
            `the module ${quote(module.shown)}`,
            Buffer.concat([code, Buffer.from(`#${module.exportName}`)]),
            salt,
          ),
        survey: (request) => new Host(supervisor).survey(module, request, SURVEY_MS + 4 * loadingMs),
        close: () => supervisor.close(),
      };
    } catch (error) {
      await supervisor.close();
      throw error;
    }
  };
}
