// Copies orders between two databases: as one transaction, and in ranges.

import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { hold, tableOutcome } from "../lib/contest.ts";
import { order, orderColumns, putRows } from "../lib/data.ts";
import { Database, type Kind } from "../lib/databases.ts";
import { figure, printHeader, printRow } from "../lib/figures.ts";
import { filledSource } from "../lib/orders.ts";
import { put, steps } from "../lib/processes.ts";
import { chosen, scaled, SLUICE } from "../lib/settings.ts";

const ROUND_TRIP_MILLIS = 40;
const sources = new Map<Kind, Database>();

async function indexedSource(kind: Kind): Promise<Database> {
  let source = sources.get(kind);
  if (source === undefined) {
    source = await filledSource(kind, "primary key (id)");
    sources.set(kind, source);
  }
  return source;
}

/** Gives the port of a relay that delays each request, and lets no connection hold up another. */
async function farAway(port: number): Promise<number> {
  const relay = createServer({ noDelay: true }, (client) => {
    const server = connect({ port, host: "127.0.0.1", noDelay: true });
    client.on("data", (bytes) => setTimeout(() => server.write(bytes), ROUND_TRIP_MILLIS));
    client.on("close", () => setTimeout(() => server.destroy(), ROUND_TRIP_MILLIS));
    client.on("error", () => server.destroy());
    server.on("error", () => client.destroy()).pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  return (relay.address() as AddressInfo).port;
}

function copy(name: string, options: string): string[] {
  const query = `query: {connection: source, sql: select * from source${options}}`;
  return [SLUICE, "run", put(`${name}.yaml`, steps(query, "write-table: {connection: target, table: target}"))];
}

const cases = chosen<{ from: Kind; isFar: boolean }>({
  "PostgreSQL to PostgreSQL": { from: "postgresql", isFar: false },
  "MariaDB to PostgreSQL": { from: "mariadb", isFar: false },
  [`from a PostgreSQL that is ${ROUND_TRIP_MILLIS} ms away`]: { from: "postgresql", isFar: true },
});
putRows("orders.csv", scaled(2_000_000), order);
const target = await Database.create("postgresql", "target");

printHeader("copy", "plain", "in 4 ranges", "times as fast", "peak memory, plain", "in ranges");
for (const [name, { from, isFar }] of cases) {
  const source = await indexedSource(from);
  const port = isFar ? await farAway(source.port) : source.port;
  put("sluice.yaml", { connections: { source: source.connection(port), target: target.connection() } });
  const [plain, ranges] = await hold({
    commands: [copy("plain", ""), copy("ranges", ", partition: {column: id, count: 4}")],
    outcome: tableOutcome(target, orderColumns("postgresql")),
  });
  const times = [figure(plain.seconds, "s"), figure(ranges.seconds, "s"), figure(plain.seconds / ranges.seconds)];
  printRow(name, ...times, figure(plain.peakMebibytes, "MiB"), figure(ranges.peakMebibytes, "MiB"));
}
