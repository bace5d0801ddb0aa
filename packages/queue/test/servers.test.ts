import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { openBox } from "@fstlearn/teachers";
import { Redis } from "ioredis";
import { queueTarget, startWorker } from "../src/index.js";
import { describeWithRedis, freePort, startRedis } from "./redis-server.js";

const closers = [];
afterEach(async () => {
  for (const close of closers.splice(0).reverse()) await close();
});
const keep = (thing, close = () => thing.close()) => (closers.push(close), thing);

const echo = () => ({
  open: () => ({ capacity: 1, ask: async (inputs, receive) => receive(inputs), close() {} }),
  identify: () => ({ name: "an echo", key: "" }),
  close() {},
});
const worker = async (url) => keep(await startWorker(keep(await openBox(echo)), { url }));
const learner = async (url, waitSeconds = 2) => keep(await openBox(queueTarget({ url, waitSeconds })));

test.each(["rediss", "REDISS"])("%s:// starts with TLS, and names the host", async (scheme) => {
  const server = keep(
    net.createServer((socket) => socket.once("data", (bytes) => server.emit("hello", bytes) && socket.destroy())),
  );
  await once(server.listen(0, "localhost"), "listening");
  const hello = once(server, "hello");
  await expect(learner(`${scheme}://:sesame@localhost:${server.address().port}`)).rejects.toThrow("cannot reach");
  const [bytes] = await hello;
  expect([bytes[0], bytes.includes("localhost"), bytes.includes("sesame")]).toEqual([0x16, true, false]);
});

describeWithRedis("a server", () => {
  async function server(...settings) {
    const redis = await startRedis(undefined, ...settings);
    keep(redis, redis.stop);
    const client = new Redis(redis.url);
    keep(client, () => client.disconnect());
    return { ...redis, client };
  }

  test("whose only worker is on another database times out", async () => {
    const { url } = await server();
    await worker(`${url}/1`);
    await expect(learner(`${url}/2`)).rejects.toMatchObject({ limit: "queue-timeout" });
  });

  test("that forbids CLIENT works, however slow the answers, and forgets them in time", async () => {
    const { url, client } = await server();
    await client.call("ACL", "SETUSER", "limited", "on", ">secret", "~*", "&*", "+@all", "-client");
    const limited = url.replace("//", "//limited");
    const slow = () => ({
      ...echo(),
      open: () => ({
        capacity: 1,
        ask: (inputs, receive) => new Promise((done) => setTimeout(() => done(receive(inputs)), 3500)),
        close() {},
      }),
    });
    keep(await startWorker(keep(await openBox(slow)), { url: limited }));
    expect(await (await learner(limited)).ask(["a"])).toEqual(["a"]);
    expect(await client.ttl("bull:fstlearn:events")).toBeGreaterThan(0);
  });

  test("that is a replica or a cluster is refused", async () => {
    const [{ port }, nodes] = [await server(), path.join(os.tmpdir(), `${randomUUID()}.conf`)];
    closers.unshift(() => fs.rmSync(nodes, { force: true }));
    const replica = await server("--replicaof", "127.0.0.1", String(port));
    await expect(worker(replica.url)).rejects.toThrow("it is a replica");
    const cluster = await server(
      "--cluster-enabled",
      "yes",
      "--cluster-config-file",
      nodes,
      "--cluster-port",
      String(await freePort()),
    );
    await expect(worker(cluster.url)).rejects.toThrow("it is a cluster");
  });
});
