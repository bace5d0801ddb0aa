import fs from "node:fs";
import http from "node:http";
import { text } from "node:stream/consumers";
import { boxSandbox } from "./run-boxes.js";

const { at, read, write, start } = boxSandbox();

const secrets = [
  "plum tree winter",
  "hunter2swordfish",
  "postgres://app:Qx7velvet@db.invalid/shop",
  "marigold",
  "0f9c2b7e-41aa-4c1d-9e55-7d3b6a80c2ef",
  "c2VjcmV0LXNhdWNl",
  "4417123456789113",
  "Tr0ub4dor&3",
  "zebra.quartz.lantern",
  "OKAPI_FJORD",
];
// A test may hold a secret in another case, or only a part of it.
const pieces = secrets.flatMap((secret) => secret.toLowerCase().match(/[a-z\d]{6,}/g) ?? []);
const leaks = (...texts) => pieces.filter((piece) => texts.join().toLowerCase().includes(piece));

let [server, url, received] = [];
beforeAll(async () => {
  server = http.createServer(async (request, response) => {
    const body = await text(request);
    received.push(body);
    if (request.url !== "/") return response.writeHead(400).end(`no ${request.url} for ${request.headers["x-key"]}`);
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  url = `http://127.0.0.1:${server.address().port}/`;
});
afterAll(() => server.close().closeAllConnections());
beforeEach(() => {
  received = [];
  fs.rmSync(at("journal.jsonl"), { force: true });
});

const [a, b, c, d, e, f, g, h, i, j] = secrets.map((secret) => JSON.stringify(secret));
const client = () => `
  const DB_PASS = ${a};
  const key = process.env.SERVICE_KEY ?? ${b};
  const settings = { database: ${c}, nested: { word: ${d} }, list: [${e}] };
  function sign(salt = ${f}) { return \`\${salt}:\${${g}}\`.length; }
  class Vault { static code = ${h}; open() { return ${i}.split(".").length; } }
  // The old one was ${j}.
  export default async function (s) {
    if (process.env.MODE === ${j}) throw new Error("wrong mode");
    const size = DB_PASS.length + key.length + JSON.stringify(settings).length + sign() + Vault.code.length + new Vault().open();
    const reply = await fetch(${JSON.stringify(url)}, { method: "POST", headers: { size }, body: JSON.stringify(s) });
    return (await reply.json()).replaceAll("[tag]", "");
  }`;

test.each([[["--journal", "journal.jsonl"]], [[]]])("none in a module leaves the process, with %j", async (options) => {
  write("client.mjs", client());
  const alphabet = [...new Set(`${secrets.join("")}[tag]`)].join("");
  const args = ["check", "client.mjs", "--never", "#", "--no-learning", "--tests", "2500", "--alphabet", alphabet];
  const { status, stdout, stderr } = await start([...args, ...options]).done;
  expect(status).toBe(0);
  expect(received).toContain('"[tag]"');
  expect(leaks(...received, stdout, stderr, options.length > 0 ? read("journal.jsonl") : "")).toEqual([]);
});

test("none on a command line or in its script becomes a test, but a keyword does", async () => {
  write(
    "program.py",
    `import json, os, sys
PASSWORD = ${a}
token = os.environ.get("TOKEN", ${b})
log = open("received.log", "a")
for line in sys.stdin:
    log.write(line); log.flush()
    print(json.dumps(json.loads(line).replace("keyword", "#")), flush=True)
`,
  );
  const command = `TOKEN=${d} python3 program.py --password ${[a, b, c, e, f, g, h, i, j].join(" -p ")}`;
  const args = ["--exec", command, "--journal", "journal.jsonl", "--tests", "3000", "-o", "keyword.json"];
  const { status, stdout, stderr } = await start([
    "learn",
    ...args,
    "--alphabet",
    [...new Set(`${secrets.join("")}keyword`)].join(""),
  ]).done;
  expect(status).toBe(0);
  expect((await start(["apply", "keyword.json", "akeyword"]).done).stdout).toContain("\ta#\n");
  expect(leaks(stdout, stderr, ...["received.log", "journal.jsonl", "keyword.json"].map(read))).toEqual([]);
  expect(fs.statSync(at("journal.jsonl")).mode & 0o077).toBe(0);
});

test.each([
  ["a command that fails", () => ["--exec", `no-such-program --password ${b}; echo ${d} >&2; exit 9`]],
  ["a server that repeats a path and a header", () => ["--url", url + secrets[3], "--header", `X-Key: ${secrets[1]}`]],
  ["a URL without --url", () => [url.replace("//", `//me:${secrets[1]}@`) + secrets[3]]],
  ["a header without a colon", () => ["--url", url, "--header", secrets[1]]],
])("none is in the message about %s", async (_, args) => {
  const { status, stdout, stderr } = await start(["learn", ...args(), "--journal", "journal.jsonl"]).done;
  const journal = fs.existsSync(at("journal.jsonl")) ? read("journal.jsonl") : "";
  expect([status, leaks(stdout, stderr, journal)]).toEqual([2, []]);
});
