// Sends small JSON messages over TCP, UDP and a WebSocket to a flow that changes each and sends it back.

import { deepStrictEqual } from "node:assert";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { rows, times } from "../lib/data.ts";
import { figure, inTurns, median, printHeader, printRow, secondsOf } from "../lib/figures.ts";
import { set, template } from "../lib/node-red-nodes.ts";
import { chain, type FlowNode, Server } from "../lib/servers.ts";
import { chosen, nextPort, scaled } from "../lib/settings.ts";

const READINGS = rows(scaled(50_000), (id, dice) => ({ id, sensor: `line-${dice.below(40)}`, value: dice.below(97) }));
const SENT = READINGS.map((reading) => JSON.stringify(reading));
const EXPECTED = READINGS.map((reading) => JSON.stringify({ ...reading, site: "north" }));
const JSON_NODE = { type: "json", property: "payload", action: "" };
const CHANGE = [JSON_NODE, set("payload.site", "north"), JSON_NODE];

interface Protocol {
  nodes: (port: number) => FlowNode[];
  /** Sends all messages, tells of each answer, and gives what hangs up. */
  talk: (server: Server, port: number, answered: (text: string) => void) => Promise<() => void>;
}

const TCP: Protocol = {
  nodes: (port) => [
    { type: "tcp in", server: "server", port, datamode: "stream", datatype: "utf8", newline: "\\n", trim: false },
    ...CHANGE,
    template("{{{payload}}}\n"),
    { type: "tcp out", beserver: "reply" },
  ],
  talk: async (_, port, answered) => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    createInterface(socket).on("line", answered);
    socket.write(SENT.join("\n") + "\n");
    return () => socket.end();
  },
};

/** So many datagrams are under way at once. More would overflow a socket's buffer, and be lost. */
const WINDOW = 100;

const UDP: Protocol = {
  nodes: (port) => [
    { type: "udp in", port, iface: "", ipv: "udp4", multicast: "false", group: "", datatype: "utf8" },
    ...CHANGE,
    { type: "udp out", addr: "", port: "", outport: "", iface: "", ipv: "udp4", multicast: "false", base64: false },
  ],
  talk: async (_, port, answered) => {
    const socket = createSocket("udp4").bind(0, "127.0.0.1");
    await once(socket, "listening");
    let sent = 0;
    const sendNext = () => sent < SENT.length && socket.send(SENT[sent++], port, "127.0.0.1");
    socket.on("message", (datagram) => {
      sendNext();
      answered(datagram.toString());
    });
    times(WINDOW, sendNext);
    return () => socket.close();
  },
};

const WEBSOCKET: Protocol = {
  nodes: () => [
    { type: "websocket-listener", id: "listener", path: "/bench", wholemsg: "false", wires: undefined },
    { type: "websocket in", server: "listener" },
    ...CHANGE,
    { type: "websocket out", server: "listener" },
  ],
  talk: async (server, _, answered) => {
    const socket = new WebSocket(`${server.url.replace("http", "ws")}/bench`);
    await once(socket, "open");
    socket.addEventListener("message", (event) => answered(event.data as string));
    SENT.forEach((text) => socket.send(text));
    return () => socket.close();
  },
};

async function round(protocol: Protocol, server: Server, port: number) {
  const answers: string[] = [];
  const all = Promise.withResolvers<void>();
  const cpuBefore = server.cpuSeconds();
  const seconds = await secondsOf(async () => {
    const hangUp = await protocol.talk(server, port, (text) => {
      if (answers.push(text) === SENT.length) {
        all.resolve();
      }
    });
    await all.promise;
    hangUp();
  });
  deepStrictEqual(answers, EXPECTED);
  return { rate: SENT.length / seconds, micros: ((server.cpuSeconds() - cpuBefore) / SENT.length) * 1e6 };
}

const cases = chosen({ TCP, UDP, WebSocket: WEBSOCKET });
await using sluice = await Server.sluice();
await using peer = await Server.nodeRed();

printHeader("messages a second", "Sluice", "Node-RED", "times as fast", "CPU a message: Sluice", "Node-RED");
for (const [name, protocol] of cases) {
  const rivals = [sluice, peer].map((server) => ({ server, port: nextPort() }));
  for (const { server, port } of rivals) {
    await server.deploy(chain(...protocol.nodes(port)));
  }
  await inTurns(rivals, ({ server, port }) => round(protocol, server, port), 3);
  const rounds = await inTurns(rivals, ({ server, port }) => round(protocol, server, port));
  const [own, theirs] = rounds.map((each) => median(each.map(({ rate }) => rate)));
  const cpu = rounds.map((each) => figure(median(each.map(({ micros }) => micros)), "µs"));
  printRow(name, figure(own), figure(theirs), figure(own / theirs), ...cpu);
}
