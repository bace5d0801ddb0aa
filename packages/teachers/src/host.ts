// The process that runs a module. It reads and writes synchronously: nothing else is cheaper for each batch.
import { openSync, readSync, writeFileSync } from "node:fs";
import { InputError, LimitError } from "@fstlearn/algebra";
import { checkAnswer, isPromise, type Reply, type StringFunction } from "@fstlearn/contracts";
import { Outage, showText } from "./faults.js";
import { appendToJournal, entryLine, OWNER_ONLY } from "./journal/entries.js";
import { LineBuffer } from "./lines.js";
import { load } from "./module/load.js";
import { type Message, MESSAGE_DESCRIPTOR, type Request, REQUEST_DESCRIPTOR } from "./module/protocol.js";
import { answerTooLarge, MAX_ANSWER_SIZE, sizeOf } from "./sizes.js";
import { describeThrown, isOutage } from "./thrown.js";

// Replies are held no longer than this, so that the parent can tell slow progress from a hang.
const FLUSH_MS = 5;
const FLUSH_SIZE = 2 ** 20;

// The module may replace these, as fake timers do.
const { now } = Date;
const { setImmediate } = globalThis;

const incoming = Buffer.allocUnsafe(2 ** 18);
const lines = new LineBuffer();
let call: (input: string) => unknown;
let journalDescriptor: number | undefined;

function nextRequest(): Request | undefined {
  for (;;) {
    const length = readSync(REQUEST_DESCRIPTOR, incoming);
    if (length === 0) return undefined;
    const line = lines.push(incoming.subarray(0, length));
    if (line) return JSON.parse(line.toString()) as Request;
  }
}

function send(message: Message): void {
  writeFileSync(MESSAGE_DESCRIPTOR, `${JSON.stringify(message)}\n`);
}

/** Checks the type here, because JSON would turn some wrong values into valid ones. */
function toReply(input: string, value: unknown): Reply {
  const answer = checkAnswer(input, value);
  // The module may use its array again.
  return typeof answer === "string" ? answer : answer && [...answer];
}

async function answer(inputs: readonly string[], journal: string | undefined): Promise<void> {
  if (journal) journalDescriptor ??= openSync(journal, "a", OWNER_ONLY);
  let replies: Reply[] = [];
  let held = 0;
  let flushed = now();
  for (const input of inputs) {
    let value: unknown;
    let reply: Reply;
    try {
      value = call(input);
      if (typeof value !== "string" && isPromise(value)) value = await value;
    } catch (thrown) {
      const error = describeThrown(thrown).slice(0, 1000);
      if (isOutage(thrown, input)) throw new Outage(`failed with ${showText(error)}`);
      reply = { error };
    }
    reply ??= typeof value === "string" ? value : toReply(input, value);
    const size = sizeOf(reply);
    if (size > MAX_ANSWER_SIZE) throw answerTooLarge(input);
    if (journal) appendToJournal(journalDescriptor!, entryLine(input, reply));
    replies.push(reply);
    held += size;
    if (held > FLUSH_SIZE || Math.abs(now() - flushed) >= FLUSH_MS) {
      send({ kind: "replies", replies });
      [replies, held, flushed] = [[], 0, now()];
    }
  }
  if (replies.length > 0) send({ kind: "replies", replies });
}

async function handle(request: Request): Promise<void> {
  if (request.kind === "ask") return answer(request.inputs, request.journal);
  if (request.kind === "survey") {
    const { survey } = await import("@fstlearn/watch");
    const target = { load: async () => (await load(request.module)).call as StringFunction };
    return send({ kind: "survey", survey: await survey(target, request.request) });
  }
  const module = await load(request.module);
  call = module.call;
  send({ kind: "loaded", loaded: module.loaded });
}

function report(error: unknown): void {
  const { input } = Object(error) as { input?: string };
  if (error instanceof Outage) send({ kind: "outage", message: error.message });
  else if (error instanceof LimitError) send({ kind: "limit", limit: error.limit, message: error.message, input });
  else if (error instanceof InputError) send({ kind: "bad-input", message: error.message, input });
  else throw error;
}

process.on("uncaughtException", (error) => {
  writeFileSync(2, `\n${describeThrown(error).replaceAll("\n", " ")}\n`);
  process.exit(1);
});
// With nothing else to wait for, a promise that never settles would end the process and look like a crash.
setInterval(() => {}, 2 ** 30);

for (let request = nextRequest(); request; request = nextRequest()) {
  await new Promise(setImmediate); // the module's timers and sockets get a turn
  await handle(request).catch(report);
}
process.exit(0);
