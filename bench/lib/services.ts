// Services that do no more than answer, so that a benchmark times their client.

import { createSocket } from "node:dgram";
import { createServer as createHttpServer } from "node:http";
import { createServer, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { order, rows } from "./data.ts";
import { nextPort } from "./settings.ts";

const HOST = "127.0.0.1";

export const PORTS = { smtp: nextPort(), pages: nextPort(), udp: nextPort() };

function takeMail(socket: Socket): void {
  let inMail = false;
  socket.setNoDelay().write("220 ready\r\n");
  createInterface(socket).on("line", (line) => {
    if (inMail && line !== ".") {
      return;
    }
    inMail = line === "DATA";
    socket.write(inMail ? "354 go on\r\n" : "250 fine\r\n");
  });
}

/** A page of the orders, of which there are `total`, from `offset` on. */
function pageOf(query: URLSearchParams): string {
  const offset = Number(query.get("offset"));
  const count = Math.min(100, Math.max(0, Number(query.get("total")) - offset));
  return JSON.stringify(rows(count, (id, dice) => order(offset + id, dice)));
}

/** Listens on all of `PORTS`, until the process ends. */
export function startServices(): void {
  const pages = createHttpServer((request, response) => {
    response.setHeader("Content-Type", "application/json");
    response.end(pageOf(new URL(request.url ?? "", `http://${HOST}`).searchParams));
  });
  pages.listen(PORTS.pages, HOST).unref();
  createServer(takeMail).listen(PORTS.smtp, HOST).unref();
  createSocket("udp4").bind(PORTS.udp, HOST).unref();
}
