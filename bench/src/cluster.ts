// Workers on Temporal's development server, with their state in the database that they write to.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { order, orderColumns, putRows } from "../lib/data.ts";
import { Database } from "../lib/databases.ts";
import { figure, inTurns, median, printHeader, printRow, secondsOf, until } from "../lib/figures.ts";
import { put, run, steps } from "../lib/processes.ts";
import { environment, nextPort, scaled, SLUICE, WORK } from "../lib/settings.ts";

const SERVICE_MILLIS = 500;
const SLOW_FILES = scaled(960);
const SMALL_FILES = scaled(10_000);
const ROWS = scaled(2_000_000);

const database = await Database.create("postgresql", "cluster");
const temporalPort = nextPort();
const servicePort = nextPort();
const children: ChildProcess[] = [];
process.on("exit", () => children.forEach((child) => child.kill("SIGKILL")));

async function startTemporal(): Promise<void> {
  const temporal = environment("TEMPORAL");
  const options = [
    "--headless",
    "--ip=127.0.0.1",
    `--port=${temporalPort}`,
    `--db-filename=${join(WORK, "temporal.db")}`,
  ];
  children.push(spawn(temporal, ["server", "start-dev", ...options], { stdio: "ignore" }));
  const health = [temporal, "operator", "cluster", "health", `--address=127.0.0.1:${temporalPort}`];
  await until("Temporal answers", async () => (await run(health)).includes("SERVING"), 200);
}

async function startWorker(): Promise<void> {
  const worker = spawn(SLUICE, ["worker", `--temporal=127.0.0.1:${temporalPort}`], { cwd: WORK });
  children.push(worker);
  let log = "";
  worker.stderr.on("data", (text: Buffer) => (log += text.toString()));
  await until("a worker has started", () => Promise.resolve(log.includes("Working for") || worker.exitCode !== null));
  if (worker.exitCode !== null) {
    throw new Error(log);
  }
}

function writeProject(): void {
  const connections = { db: database.connection() };
  put("sluice.yaml", { connections, project: "cluster", state: "db", credentialSecret: "benchmark" });
  const capture = (folder: string) => `folder-capture: {path: ${folder}, settle: 50ms, concurrency: 32}`;
  const load = ["read: {}", "write-table: {connection: db, table: seen}", "file-operations: {operation: delete}"];
  put("flows/slow.yaml", steps(capture("slow"), `http-request: {url: "http://127.0.0.1:${servicePort}/"}`, ...load));
  put("flows/small.yaml", steps(capture("small"), ...load));
  put("flows/copy.yaml", steps("read: {path: orders.csv}", "write-table: {connection: db, table: orders}"));
  ["slow", "small"].forEach((folder) => mkdirSync(join(WORK, folder)));
}

async function expectCount(query: string, count: number): Promise<void> {
  const found = await database.sql(query);
  if (found !== String(count)) {
    throw new Error(`Expected ${count} but got ${found} from: ${query}`);
  }
}

/** From when the files appear until the last is committed. */
async function filesPerSecond(folder: string, count: number): Promise<number> {
  await database.sql("truncate seen");
  for (let n = 0; n < count; n++) {
    put(`next/${n}.csv`, `n\n${n}\n`);
  }
  const seconds = await secondsOf(async () => {
    renameSync(join(WORK, "next"), join(WORK, folder));
    await until("all files are done", () => Promise.resolve(readdirSync(join(WORK, folder)).length === 0), 100);
  });
  await expectCount("select count(*) from seen", count);
  await expectCount("select count(distinct n) from seen", count);
  return count / seconds;
}

async function typicalRate(folder: string, count: number): Promise<number> {
  // Warms the workers up.
  await filesPerSecond(folder, Math.ceil(count / 4));
  const [rates] = await inTurns([folder], () => filesPerSecond(folder, count));
  return median(rates);
}

async function secondsOfCopy(command: string[]): Promise<number> {
  await database.sql("truncate orders", "checkpoint");
  const seconds = await secondsOf(() => run([SLUICE, ...command]));
  await expectCount("select count(*) from orders", ROWS);
  return seconds;
}

const service = createServer((request, response) => setTimeout(() => response.end("ok"), SERVICE_MILLIS));
await once(service.listen(servicePort, "127.0.0.1"), "listening");
await database.sql("create table seen (n int)", `create table orders (${orderColumns("postgresql")})`);
putRows("orders.csv", ROWS, order);
writeProject();
await startTemporal();
await startWorker();

const slowAlone = await typicalRate("slow", SLOW_FILES);
const smallAlone = await typicalRate("small", SMALL_FILES);
const commands = [
  ["run", "flows/copy.yaml"],
  ["dataflow", "start", "copy", "--wait=FINISHED"],
];
const [direct, throughWorker] = await inTurns(commands, secondsOfCopy);
await Promise.all([startWorker(), startWorker()]);
const slowTogether = await typicalRate("slow", SLOW_FILES);

printHeader("work", "one worker", "beside", "ratio");
printRow(
  `Files that each wait ${SERVICE_MILLIS} ms for a service`,
  figure(slowAlone, "a second"),
  `three workers ${figure(slowTogether)}`,
  figure(slowTogether / slowAlone),
);
printRow(
  `${figure(ROWS)} CSV rows into PostgreSQL`,
  `${figure(median(throughWorker), "s")}, the first time ${figure(throughWorker[0], "s")}`,
  `\`sluice run\` ${figure(median(direct), "s")}`,
  figure(median(throughWorker) / median(direct)),
);
printRow("Files of one row", figure(smallAlone, "a second"), "", "");
process.exit();
