// The flows of bench/nodes. Each stands between "http in" and "http response", and gets an array of orders.

import { csvLine, type Row } from "../lib/data.ts";
import { branch, csv, file, fileIn, JOIN, script, set, SPLIT, template } from "../lib/node-red-nodes.ts";
import type { FlowNode } from "../lib/servers.ts";

export interface Case {
  nodes: FlowNode[];
  /** Makes a text to post in place of the array. */
  text?: (orders: Row[]) => string;
  /** By how much to divide the sizes. */
  slower?: number;
}

/** The nodes get a message for each order. */
const each = (...nodes: FlowNode[]): Case => ({ nodes: [SPLIT, ...nodes, JOIN] });
/** The nodes get one message. */
const whole = (...nodes: FlowNode[]): Case => ({ nodes });

const jsonata = (expression: string) => set("payload", expression, "jsonata");
const test = (property: string, rule: object) =>
  each(branch(property, rule, "yes", "join"), { ...set("payload.hit", "yes"), id: "yes" });
const change = (...rules: object[]): FlowNode => ({
  type: "change",
  rules: rules.map((rule) => ({ pt: "msg", ...rule })),
});
const parser = (type: string): FlowNode => ({ type, property: "payload", action: "", attr: "", chr: "" });
const unwired = (node: FlowNode): FlowNode => ({ ...node, wires: [[]] });
const sort = (target: string, key: object): FlowNode => ({
  type: "sort",
  order: "ascending",
  target: "payload",
  targetType: target,
  ...key,
});
const lines = (line: (order: Row) => string) => (orders: Row[]) => orders.map(line).join("\n");
const element = (order: Row) =>
  Object.entries(order)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join("");

export const CASES: Record<string, Case> = {
  "http in and http response": whole(),
  "split and join": each(),
  "split and join, lines": { ...each(), text: lines((order) => `${order.id} ${order.note}`) },
  "split and join, an object": { nodes: [jsonata("payload{$string(id): country}"), SPLIT, JOIN] },
  "join by key": whole(SPLIT, set("topic", "payload.id", "msg"), {
    type: "join",
    mode: "custom",
    build: "object",
    property: "payload",
    key: "topic",
    useparts: true,
  }),
  "join, reducing": whole(
    SPLIT,
    { type: "join", mode: "reduce", reduceExp: "$A + payload.quantity", reduceInit: "0", reduceInitType: "num" },
    template("{{payload}}"),
  ),
  batch: each(
    change({ t: "set", p: "outer", to: "parts", tot: "msg", dc: true }),
    { type: "batch", mode: "count", count: 10, overlap: 0, topics: [] },
    set("parts", "outer", "msg"),
  ),
  "sort, an array": whole(sort("msg", { msgKey: "customer_id * 1000000 + id", msgKeyType: "jsonata", as_num: true })),
  "sort, messages": each(sort("seq", { seqKey: "payload.ordered_at", seqKeyType: "msg", as_num: false })),
  "change, set and move": each(
    change(
      { t: "set", p: "payload.site", to: '{"city": "Oslo"}', tot: "json" },
      { t: "move", p: "payload.note", to: "payload.site.note", tot: "msg" },
    ),
  ),
  "change, replace": each(
    change({
      t: "change",
      p: "payload.ordered_at",
      from: "(\\d+)-(\\d+)-(\\d+)",
      fromt: "re",
      to: "$3.$2.$1",
      tot: "str",
    }),
  ),
  "change, context": each(
    change({ t: "set", p: "last", pt: "flow", to: "payload", tot: "msg", dc: true }),
    set("payload.quantity", "payload.id", "msg"),
  ),
  "switch, between": test("payload.quantity", { t: "btwn", v: "10", vt: "num", v2: "30", v2t: "num" }),
  "switch, regex": test("payload.customer_name", { t: "regex", v: "^[a-m].*(er|th)$", vt: "str", case: true }),
  "switch, JSONata": test("payload", {
    t: "jsonata_exp",
    v: "payload.country in ['DE', 'FR'] and $contains(payload.status, 'P')",
    vt: "jsonata",
  }),
  range: each({
    type: "range",
    property: "payload.quantity",
    minin: "0",
    maxin: "50",
    minout: "0",
    maxout: "1000",
    action: "clamp",
    round: true,
  }),
  rbe: each({ type: "rbe", func: "rbe", property: "payload", septopics: true, topi: "topic" }),
  "template, a line": each(template("{{payload.id}}: {{payload.customer_name}} owes {{payload.amount}}")),
  "template, a list": whole(
    template("{{#payload}}<li>{{customer_name}}{{#note}} ({{note}}){{/note}}</li>\n{{/payload}}"),
  ),
  "template, YAML": each(template("id: {{payload.id}}\nwhere: {country: {{payload.country}} }", "yaml")),
  "JSONata, text": each(
    jsonata(
      "{'who': $uppercase(payload.customer_name), 'day': $substringBefore(payload.ordered_at, ' '), 'sum': $round($number(payload.amount) * 2)}",
    ),
  ),
  "JSONata, dates": each(
    jsonata("$fromMillis($toMillis($replace(payload.ordered_at, ' ', 'T') & 'Z'), '[D01].[M01].[Y0001]')"),
  ),
  "JSONata, moment": each(jsonata("$moment(payload.ordered_at).add(3, 'days').format('DD MMM YYYY')")),
  "JSONata, grouping": whole(jsonata("payload{country: {'orders': $count(id), 'items': $sum(quantity)}}")),
  "JSONata, filter and sort": whole(
    jsonata("payload[quantity > 10]^(>customer_id, id).{'id': id, 'name': customer_name}"),
  ),
  "JSONata, distinct": whole(jsonata("$distinct(payload.customer_id)")),
  "JSONata, functions": whole(jsonata("$map(payload, function($order, $i) { $merge([$order, {'line': $i}]) })")),
  "function, a field": each(script("msg.payload.total = msg.payload.quantity * 3;")),
  "function, text": each(
    script("msg.payload = { ...msg.payload, words: msg.payload.customer_name.toLowerCase().split(/[ ,]+/) };"),
  ),
  "function, context": each(script("flow.set('last', msg.payload.id);\nmsg.payload = flow.get('last');")),
  "function, JSON": each(script("msg.payload = JSON.parse(JSON.stringify(msg.payload));")),
  "function, an array": whole(
    script("msg.payload = msg.payload.filter((o) => o.quantity > 10).map((o) => ({ id: o.id, sum: o.quantity * 2 }));"),
  ),
  "function, sorting": whole(script("msg.payload.sort((a, b) => a.customer_id - b.customer_id || a.id - b.id);")),
  "json, each": each(parser("json"), parser("json")),
  "json, whole": whole(parser("json"), parser("json")),
  "yaml, each": { ...each(parser("yaml"), parser("yaml")), slower: 2 },
  "yaml, whole": { ...whole(parser("yaml"), parser("yaml")), slower: 2 },
  "xml, each": { ...each(parser("xml"), parser("xml")), slower: 2 },
  "xml, whole": {
    ...whole(parser("xml"), parser("xml")),
    text: (orders) => `<orders>${lines((order) => `<order>${element(order)}</order>`)(orders)}</orders>`,
    slower: 2,
  },
  html: {
    ...whole({
      type: "html",
      property: "payload",
      outproperty: "payload",
      tag: "tr > td.name",
      ret: "text",
      as: "single",
    }),
    text: (orders) =>
      `<table>${lines((order) => `<tr><td>${order.id}</td><td class="name">${order.customer_name}</td></tr>`)(orders)}</table>`,
  },
  "csv, reading": {
    ...whole(csv({ multi: "mult" })),
    text: (orders) => csvLine(Object.keys(orders[0])) + orders.map((order) => csvLine(Object.values(order))).join(""),
  },
  "csv, writing each": each(csv({ temp: "id,customer_name,amount,note" })),
  "csv, writing whole": whole(csv({ hdrout: "all" })),
  delay: each({ type: "delay", pauseType: "delay", timeout: "1", timeoutUnits: "milliseconds", outputs: 1 }),
  trigger: each({
    type: "trigger",
    op1type: "nul",
    op2type: "payl",
    duration: "1",
    units: "ms",
    bytopic: "topic",
    topic: "payload.id",
    outputs: 1,
  }),
  "link out and link in": each(
    { type: "link out", mode: "link", links: ["in"], wires: [] },
    { type: "link in", id: "in", links: [] },
  ),
  "link call": each(
    { type: "link call", links: ["in"], linkType: "static", timeout: "60", wires: [["join"]] },
    { type: "link in", id: "in", links: [] },
    { type: "link out", mode: "return", links: [], wires: [] },
  ),
  complete: each(
    unwired({ ...set("payload.seen", "yes"), id: "done" }),
    { type: "complete", scope: ["done"] },
    // It would have the join send each message on at once.
    change({ t: "delete", p: "complete" }),
  ),
  catch: {
    ...each(unwired(set("payload", "$error('refused')", "jsonata")), { type: "catch", scope: null, uncaught: false }),
    slower: 5,
  },
  debug: each(
    { type: "junction", wires: [["debug", "join"]] },
    { type: "debug", id: "debug", active: true, tosidebar: true, complete: "payload", wires: [] },
  ),
  "file, appending": each(file("appended.txt", "false")),
  "file, replacing": { ...each(file("replaced.txt", "true")), slower: 10 },
  "file in, lines": {
    nodes: [file("lines.txt", "true"), fileIn("lines.txt", "lines"), JOIN],
    text: lines((order) => `${order.id} ${order.note}`),
  },
  "http request": {
    ...each(
      set("url", "'http://' & req.headers.host & '/echo'", "jsonata"),
      { type: "http request", method: "POST", ret: "obj", url: "", persist: true },
      { ...change({ t: "delete", p: "headers" }), wires: [["join"]] },
      { type: "http in", url: "/echo", method: "post" },
      { type: "http response", wires: [] },
    ),
    slower: 20,
  },
  exec: {
    ...each({
      type: "exec",
      command: "echo",
      addpay: "payload.id",
      append: "",
      useSpawn: "false",
      wires: [["join"], [], []],
    }),
    slower: 100,
  },
};
