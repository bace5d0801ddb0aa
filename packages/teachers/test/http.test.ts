import fs from "node:fs";
import http from "node:http";
import { json } from "node:stream/consumers";
import zlib from "node:zlib";
import { httpTarget, linesOf, numerals, workshop } from "./support.js";

const { fresh, open } = workshop();
const servers = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

async function serve(handle) {
  const server = http.createServer(async (request, response) => handle(await json(request), response, request));
  servers.push(server);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return `http://127.0.0.1:${server.address().port}/`;
}

const say = (response, answer) => response.end(JSON.stringify(answer));

test("posts each input, several at a time", async () => {
  const url = await serve((s, response) => say(response, s === "" ? null : [s, "é"]));
  const inputs = ["", "😀\n", ...numerals(100)];
  const answers = await (await open(httpTarget(url), { jobs: 4 })).ask(inputs);
  expect(answers).toEqual(inputs.map((s) => (s === "" ? null : [s, "é"])));
});

test("rides out an outage, and records none of it", async () => {
  const faults = [(r) => r.writeHead(503).end("null"), (r) => r.destroy(), (r) => r.writeHead(429).end('"busy"')];
  const url = await serve((s, response) => (faults.length > 0 ? faults.pop()(response) : say(response, s)));
  const journal = fresh(".jsonl");
  expect(await (await open(httpTarget(url), { journal, exceptionsAsNoOutput: true })).ask(["a"])).toEqual(["a"]);
  expect(linesOf(journal).slice(1)).toEqual(['["a","a"]']);
});

test("only a refused input may count as no output", async () => {
  const url = await serve((s, response) => response.writeHead(Number(s)).end("null"));
  const box = await open(httpTarget(url), { exceptionsAsNoOutput: true, timeoutSeconds: 0.5 });
  expect(await box.ask(["400", "422"])).toEqual([null, null]);
  for (const status of ["401", "404", "500"]) await expect(box.ask([status])).rejects.toThrow(`HTTP status ${status}`);
});

test("a silent server times out", async () => {
  const box = await open(httpTarget(await serve(() => {})), { timeoutSeconds: 0.1 });
  await expect(box.ask(["a"])).rejects.toThrow(/"a", the black box timed out/);
});

test("does not follow a redirect", async () => {
  let visits = 0;
  const elsewhere = await serve((s, response) => say(response, String(++visits)));
  const url = await serve((s, response) => response.writeHead(307, { location: elsewhere }).end());
  await expect((await open(httpTarget(url))).ask(["a"])).rejects.toThrow(/redirects are not followed/);
  expect(visits).toBe(0);
});

test("sends credentials, and keeps them out of messages and journals", async () => {
  const url = await serve((s, response, request) => {
    const allowed = request.headers.authorization === `Basic ${btoa("me:secret")}` && request.url === "/?key=secret";
    return allowed && s === "a" ? say(response, "yes") : response.writeHead(403).end();
  });
  const journal = fresh(".jsonl");
  const box = await open(httpTarget(`${url.replace("//", "//me:secret@")}?key=secret`), { journal });
  expect(await box.ask(["a"])).toEqual(["yes"]);
  const errors = await Promise.all(
    [box.ask(["b"]), open(httpTarget("me:secret@"))].map((p) => p.catch((e) => e.message)),
  );
  expect(errors).toEqual([expect.stringContaining("403"), expect.stringContaining("not a valid")]);
  expect(errors.join() + fs.readFileSync(journal, "utf8")).not.toContain("secret");
});

test("a journal is matched to a server by its answers", async () => {
  let suffix = "!";
  const target = httpTarget(await serve((s, response) => say(response, s + suffix)));
  const journal = fresh(".jsonl");
  const box = await open(target, { journal });
  await box.ask(numerals(200)).finally(box.close);
  suffix = "?";
  const before = linesOf(journal);
  await expect(open(target, { journal })).rejects.toThrow(/different black box: on the input "0" it holds "0!".*"0\?"/);
  expect(linesOf(journal)).toEqual(before);
});

test("asks nothing until Retry-After has passed", async () => {
  let [until, early] = [undefined, 0];
  const url = await serve((s, response) => {
    if (until === undefined) until = Date.now() + 950;
    else if (Date.now() >= until) return say(response, s);
    else early++;
    response.writeHead(429, { "retry-after": "1" }).end();
  });
  expect([await (await open(httpTarget(url), { timeoutSeconds: 0.5 })).ask(["a"]), early]).toEqual([["a"], 0]);
});

test("gives up at once on a wait of a day, and on status 501", async () => {
  let requests = 0;
  const url = await serve((s, response) =>
    response.writeHead(Number(s), { "retry-after": "86400", n: ++requests }).end(),
  );
  const box = await open(httpTarget(url));
  await expect(box.ask(["503"])).rejects.toThrow("asks for a wait of over 15 minutes");
  await expect(box.ask(["501"])).rejects.toThrow("HTTP status 501");
  expect(requests).toBe(2);
});

test("sends headers, and reads compressed replies", async () => {
  const packers = { gzip: zlib.gzipSync, deflate: zlib.deflateSync, br: zlib.brotliCompressSync, zstd: (text) => text };
  const url = await serve((s, response, { headers }) =>
    response.writeHead(200, { "content-encoding": s }).end(packers[s](JSON.stringify(headers["x-word"]))),
  );
  const box = await open(httpTarget(url, { headers: { "X-Word": "yes" } }));
  expect(await box.ask(["gzip", "deflate", "br"])).toEqual(["yes", "yes", "yes"]);
  await expect(box.ask(["zstd"])).rejects.toThrow("cannot be decompressed");
});
