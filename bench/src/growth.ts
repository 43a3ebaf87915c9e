// Times Sluice's own nodes, formats and write modes at three sizes, in one warm server.

import { equal } from "node:assert/strict";
import { germanOrder, order, putRows, times } from "../lib/data.ts";
import { Database } from "../lib/databases.ts";
import { figure, printHeader, printRow, secondsOf } from "../lib/figures.ts";
import { put, steps } from "../lib/processes.ts";
import { Server } from "../lib/servers.ts";
import { PORTS, startServices } from "../lib/services.ts";
import { chosen, scaled } from "../lib/settings.ts";
import { type Case, CASES, FILES } from "./growth-cases.ts";

const SIZES = [2000, 20_000, 200_000];

/** The inputs, by the start of their name. */
const INPUTS: Record<string, (size: number) => void> = {
  orders: (size) => putRows(`sluice/orders-${size}.csv`, size, order),
  german: (size) => putRows(`sluice/german-${size}.csv`, size, germanOrder, ";"),
  wide: (size) =>
    putRows(`sluice/wide-${size}.csv`, 20, (id) => Object.fromEntries(times(size, (n) => [`c${n}`, id + n]))),
  many: (size) => times(size, (n) => putRows(`sluice/many-${size}/${n}.csv`, 1, order)),
};

const sizesOf = ({ slower = 1 }: Case) => SIZES.map((size) => scaled(size / slower));

/** Writes a case's flows, and the inputs that they name. */
function prepare(id: number, work: Case, made: Set<string>): void {
  for (const size of sizesOf(work)) {
    for (const [part, lines] of Object.entries({ before: work.before ?? ["log: {level: debug}"], timed: work.steps })) {
      const text = steps(...lines).replaceAll(/\bN\b/g, String(size));
      put(`sluice/flows/${part}-${id}-${size}.yaml`, text);
      for (const [kind, make] of Object.entries(INPUTS)) {
        const input = `${kind}-${size}`;
        if (text.includes(input) && !made.has(input)) {
          made.add(input);
          make(size);
        }
      }
    }
  }
}

interface Counts {
  rows?: number;
  total?: number;
  rowCount?: number;
  updateCount?: number;
}

async function measure(server: Server, id: number, size: number) {
  const run = (part: string) => server.post(`/sluice/api/flows/${part}-${id}-${size}/run`, "{}");
  await run("before");
  const cpuBefore = server.cpuSeconds();
  let answer = "";
  const seconds = await secondsOf(async () => (answer = await run("timed")));
  const cpuSeconds = server.cpuSeconds() - cpuBefore;
  const counts = JSON.parse(answer) as Counts;
  equal(counts.rows ?? counts.total ?? counts.updateCount ?? counts.rowCount, size, answer.slice(0, 200));
  return { seconds, cpuSeconds };
}

async function report(server: Server, id: number, name: string, work: Case): Promise<void> {
  const sizes = sizesOf(work);
  const [, usual, tenfold] = sizes;
  await measure(server, id, usual);
  const costs = [];
  for (const size of sizes) {
    costs.push(await measure(server, id, size));
  }
  const millis = costs.map((cost) => figure(cost.seconds * 1000, "ms"));
  const growth = figure(costs[2].seconds / costs[1].seconds);
  printRow(name, figure(usual), ...millis, growth, figure((costs[2].cpuSeconds / tenfold) * 1e6, "µs"));
}

const cases = chosen(CASES);
put("sluice/sluice.yaml", {
  connections: {
    postgresql: (await Database.create("postgresql", "growth")).connection(),
    mariadb: (await Database.create("mariadb", "growth")).connection(),
    sqlite: { url: "jdbc:sqlite:growth.db" },
    duckdb: { url: "jdbc:duckdb:growth.duckdb" },
    outbox: { url: `smtp://127.0.0.1:${PORTS.smtp}`, unencrypted: true, from: "shop@example.com" },
  },
});
Object.entries(FILES).forEach(([name, text]) => put(`sluice/${name}`, text));
const made = new Set<string>();
cases.forEach(([, work], id) => prepare(id, work, made));

startServices();
await using server = await Server.sluice();
printHeader("work", "usual size", "a tenth", "usual", "tenfold", "growth", "CPU an item");
for (const [id, [name, work]] of cases.entries()) {
  await report(server, id, name, work).catch((error: Error) => {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  });
}
