// Whole commands on a project with its state in SQLite, and on its twin with the state in PostgreSQL.

import { equal } from "node:assert/strict";
import { join } from "node:path";
import { times } from "../lib/data.ts";
import { Database } from "../lib/databases.ts";
import { figure, inTurns, printHeader, printRow } from "../lib/figures.ts";
import { type Cost, costOf, put, run, steps, typical } from "../lib/processes.ts";
import { scaled, SLUICE, WORK } from "../lib/settings.ts";

const DOCUMENTS = scaled(100_000);
const INDEXED = scaled(20_000);
const UPDATES = scaled(2000);

const database = await Database.create("postgresql", "state");
const connections = { own: database.connection() };

function settle(project: string, schema?: string): void {
  const place = schema ? { state: "own", stateSchema: schema } : {};
  put(`${project}/sluice.yaml`, { connections, project: "state", ...place });
}

function inputOf(count: number): string {
  const documents = times(count, (n) => ({ n, text: `Order ${n} of customer ${n % 997}. `.repeat(8) }));
  return put(`input-${count}.json`, documents);
}

async function compare(title: string, step: string, count: number): Promise<void> {
  const input = inputOf(count);
  const costs = await inTurns(["local", "shared"], (project, round) => {
    const flow = put(`${project}/flow.yaml`, steps(step.replaceAll("ROUND", String(round))));
    return costOf([SLUICE, "run", flow, "--input", input]);
  });
  printRow(title, ...costs.map((each) => figure(typical(each).seconds, "s")));
}

function printCost(title: string, cost: Cost): void {
  printRow(title, figure(cost.seconds, "s"), figure(cost.cpuSeconds, "s"), figure(cost.peakMebibytes, "MiB"));
}

async function move(title: string, schema?: string): Promise<void> {
  settle("local", schema);
  printCost(title, await costOf([SLUICE, "state", "migrate"], join(WORK, "local")));
}

function sizes(): Promise<string> {
  return run([SLUICE, "state", "documents", "list"], join(WORK, "local"));
}

settle("local");
settle("shared", "sluice");
printHeader("a run that", "SQLite", "PostgreSQL");
await compare("stores nothing", "json-generator: {json: 1}", 1);
await compare(`inserts ${figure(DOCUMENTS)} documents`, "object-store: {store: aROUND, operation: insert}", DOCUMENTS);
await compare(
  `inserts ${figure(INDEXED)} under a unique index`,
  "object-store: {store: bROUND, operation: insert, unique: [n]}",
  INDEXED,
);
await compare(
  `commits ${figure(UPDATES)} updates, one after the other`,
  "for-each: {steps: [{object-store: {store: c, operation: update, id: c, upsert: true, document: {$inc: {n: 1}}}}]}",
  UPDATES,
);

const before = await sizes();
console.log();
printHeader("moving that state", "time", "CPU", "memory");
await move("to PostgreSQL", "moved");
await move("back to SQLite");
equal(await sizes(), before);
const dump = join(WORK, "documents.txt");
printCost("psql copies the documents out", await costOf(database.client(`\\copy moved.documents to '${dump}'`)));
await database.sql("truncate moved.documents");
printCost("and in", await costOf(database.client(`\\copy moved.documents from '${dump}'`)));
