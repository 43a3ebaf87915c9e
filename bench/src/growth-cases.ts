// The flows of bench/growth. N stands for the size, and each flow's result must count N.

import { PORTS } from "../lib/services.ts";

export interface Case {
  /** Steps that come first, in a run that is not timed. */
  before?: string[];
  steps: string[];
  /** By how much to divide the sizes. */
  slower?: number;
}

const TYPES =
  "{id: integer, customer_id: integer, quantity: integer, amount: decimal, ordered_at: timestamp, ship_date: date}";
const WIDTHS =
  "{id: 9, customer_id: 12, customer_name: 30, country: 8, status: 12, quantity: 9, amount: 9, ordered_at: 20, ship_date: 11, note: 40}";
const READ = "read: {path: orders-N.csv}";
const TYPED = `read: {path: orders-N.csv, columns: ${TYPES}}`;
const WRITE = "write: {path: out.csv}";
const TWICE_EACH_NOTE = "map: {keep: true, columns: {note: 'No. {{ FLOOR(DIVIDE(item.id, 2)) }}'}}";
const COUNT = "for-each: {steps: [json-generator: {json: {}}]}";

const sql = (connection: string, text: string) => `sql: {connection: ${connection}, sql: "${text}"}`;
const drop = (connection: string) => sql(connection, "drop table if exists t");
const load = (connection: string, options = "") => `write-table: {connection: ${connection}, table: t, ${options}}`;
const through = (...steps: string[]): Case => ({ steps: [TYPED, ...steps, WRITE] });
const mapped = (expression: string) => through(`map: {keep: true, columns: {made: ${expression}}}`);
const loop = (slower: number, steps: string[], options = ""): Case => ({
  steps: [TYPED, `for-each: {steps: [${steps.join(", ")}], ${options}}`],
  slower,
});
const choice = (condition: string) =>
  loop(1, [`choice: {when: [{condition: "${condition}", steps: [json-generator: {json: 1}]}]}`]);
const mail = (options: string) =>
  loop(200, [`send-mail: {connection: outbox, to: ann@example.com, subject: 'Order {{ message.id }}', ${options}}`]);
const store = (options: string) => `object-store: {store: orders, ${options}}`;
const EMPTY_STORE = store("operation: delete, query: {}");
const INSERT = store("operation: insert");
const FULL_STORE = [EMPTY_STORE, TYPED, INSERT];

function format(extension: string, options = "", slower = 1): Record<string, Case> {
  const write = [TYPED, `write: {path: copy.${extension}, ${options}}`];
  return {
    [`write ${extension}`]: { steps: write, slower },
    [`read ${extension}`]: { before: write, steps: [`read: {path: copy.${extension}, ${options}}`, WRITE], slower },
  };
}

function tables(db: string): Record<string, Case> {
  const keyed = [drop(db), TYPED, load(db, "keys: [id]")];
  const plain = [drop(db), TYPED, load(db)];
  const query = (options = "") => `query: {connection: ${db}, sql: select * from t, ${options}}`;
  const modes = ["replace", "upsert", "update", "delete"].map((mode): [string, Case] => [
    `${db}: ${mode}`,
    { before: keyed, steps: [READ, load(db, `mode: ${mode}`)], slower: 2 },
  ]);
  return {
    [`${db}: a new table`]: { before: [drop(db)], steps: [READ, load(db)], slower: 2 },
    ...Object.fromEntries(modes),
    [`${db}: update without an index`]: {
      before: plain,
      steps: [READ, load(db, "mode: update, keys: [id]")],
      slower: 10,
    },
    [`${db}: upsert without an index`]: {
      before: plain,
      steps: [READ, load(db, "mode: upsert, keys: [id]")],
      slower: 10,
    },
    [`${db}: upsert of repeated text keys`]: {
      before: plain,
      steps: [TYPED, TWICE_EACH_NOTE, load(db, "mode: upsert, keys: [note]")],
      slower: 10,
    },
    [`${db}: query`]: { before: plain, steps: [query(), "write: {path: out.jsonl}"], slower: 2 },
    [`${db}: lookup`]: {
      before: keyed,
      ...through(`lookup: {connection: ${db}, sql: "select id, note as remark from t", keys: [id]}`),
      slower: 2,
    },
    [`${db}: sql in a loop`]: {
      before: keyed,
      ...loop(100, [sql(db, "update t set quantity = 0 where id = {{ message.id }}")]),
    },
    [`${db}: write-table in a loop`]: { before: keyed, ...loop(100, [load(db, "mode: upsert")]) },
  };
}

function letters(...steps: string[]): string[] {
  return ["data-mapping: {config: letter.yaml, path: orders-N.csv}", ...steps];
}
const CONTENT = "paginated-content: {template: letter.html}";
const PRINTED = "json-generator: {json: {rows: '{{ msg.documentCount }}'}}";

export const CASES: Record<string, Case> = {
  ...format("csv"),
  ...format("csv.gz"),
  ...format("json"),
  ...format("jsonl"),
  ...format("xml"),
  ...format("xlsx", "", 2),
  ...format("parquet"),
  ...format("txt", `format: fixed, widths: ${WIDTHS}`),
  "read, German spellings": { steps: [`read: {path: german-N.csv, columns: ${TYPES}}`, WRITE] },
  "read, rejecting all": {
    before: ["file-operations: {operation: delete, source: bad.csv, ifMissing: ignore}"],
    steps: [
      "read: {path: orders-N.csv, columns: {country: integer}, rejects: bad.csv}",
      WRITE,
      "read: {path: bad.csv}",
      WRITE,
    ],
    slower: 2,
  },
  "read, N columns": {
    steps: [
      "read: {path: wide-N.csv}",
      "write: {path: out.jsonl}",
      "read: {path: out.jsonl}",
      WRITE,
      "json-generator: {json: {rows: N}}",
    ],
    slower: 100,
  },
  "read, N files": { steps: ["read: {path: many-N/*.csv}", WRITE], slower: 100 },
  "write, N files": loop(100, ["write: {path: 'out/{{ message.id }}.json'}"]),
  "write, appending in a loop": {
    before: ["file-operations: {operation: delete, source: log.csv, ifMissing: ignore}"],
    ...loop(100, ["write: {path: log.csv, ifExists: append}"]),
  },
  "file-operations, N copies": {
    steps: [
      "for-each: {files: many-N/*.csv, steps: [file-operations: {operation: copy, target: copies/, ifExists: replace}]}",
    ],
    slower: 100,
  },
  "file-operations, N of one name": {
    before: ["exec: {command: rm -rf numbered}"],
    ...loop(200, ["file-operations: {operation: copy, source: letter.html, target: numbered/, ifExists: number}"]),
  },
  "file-operations, zip and unzip": {
    steps: [
      "file-operations: {operation: zip, source: many-N, target: many.zip, ifExists: replace}",
      "file-operations: {operation: unzip, source: many.zip, target: unzipped-N/, ifExists: replace}",
      "read: {path: unzipped-N/**.csv}",
      WRITE,
    ],
    slower: 100,
  },
  "map, arithmetic": mapped("'{{ MULTIPLY(item.quantity, item.amount) }}'"),
  "map, text": mapped("'{{ UPPERCASE(item.customer_name) }} in {{ item.country }}'"),
  "map, dates": mapped(`'{{ FORMATDATE(item.ordered_at, "timestamp", "dd.MM.yyyy") }}'`),
  "map, JSONata": mapped("{jsonata: '$substring(item.status, 0, 2) & item.quantity'}"),
  "filter, double braces": through("filter: {condition: '{{ GREATERTHAN(item.amount, -1) }}'}"),
  "filter, JSONPath": through("filter: {condition: '$[?(@.status =~ /[A-Z]+/)]'}"),
  "for-each": { steps: [TYPED, COUNT] },
  "for-each, parallel": loop(1, ["json-generator: {json: {id: '{{ message.id }}'}}"], "parallel: 16"),
  "for-each, all failing": loop(10, ["throw: {message: refused}"], "onError: [json-generator: {json: {}}]"),
  "choice, a comparison": choice("$[?(@.quantity > 25)]"),
  "choice, in": choice("$[?(@.country in ['DE', 'FR'])]"),
  "choice, a pattern": choice("$[?(@.customer_name =~ /.*er/i)]"),
  "choice, brackets": choice("$[?((@['quantity'] > 25 || @.note) && !(@.status == 'NEW'))]"),
  assert: loop(1, ["assert: {condition: $.id}"]),
  session: loop(1, ["session: {operation: put}", "session: {operation: get}"]),
  "session, N fields": {
    steps: [
      "read: {path: wide-N.csv}",
      "for-each: {steps: [session: {operation: put}]}",
      "json-generator: {json: {rows: N}}",
    ],
    slower: 100,
  },
  block: loop(1, ["block: {steps: [json-generator: {json: 1}], onError: [log: {}]}"]),
  retry: loop(1, ["retry: {timeout: 1m, steps: [json-generator: {json: 1}]}"]),
  "do-while": loop(1, ["do-while: {steps: [json-generator: {json: {loopBreak: true}}]}"]),
  "call-flow": loop(1, ["call-flow: {flow: called}"]),
  log: loop(10, ["log: {message: 'Order {{ message.id }}'}"]),
  commit: loop(100, ["commit: {}"]),
  "publish-event": loop(20, ["publish-event: {event: ordered}"]),
  "object-store, insert": { before: [EMPTY_STORE], steps: [READ, INSERT], slower: 10 },
  "object-store, update": {
    before: FULL_STORE,
    steps: [store("operation: update, query: {}, document: {$set: {seen: true}}")],
    slower: 10,
  },
  "object-store, sort": {
    before: FULL_STORE,
    steps: [store("operation: find, query: {}, sort: {note: 1}")],
    slower: 10,
  },
  "object-store, aggregate": {
    before: FULL_STORE,
    steps: [store("operation: aggregate, query: [$group: {_id: $id, n: {$sum: 1}}]")],
    slower: 10,
  },
  "object-store, find by an index": {
    before: FULL_STORE,
    ...loop(20, [store("operation: find, indexes: [amount], query: {amount: '{{ message.amount }}'}")]),
  },
  ...tables("postgresql"),
  ...tables("mariadb"),
  ...tables("sqlite"),
  ...tables("duckdb"),
  mysql: loop(100, ["change: {rules: [{p: topic, to: 'select :id'}]}", "mysql: {connection: mariadb}"]),
  "send-mail": mail("text: '{{ message.note }}'"),
  "send-mail, an attachment": mail("text: Please print., attachments: terms.txt"),
  "udp out": loop(10, [`udp-out: {addr: 127.0.0.1, port: ${PORTS.udp}}`]),
  "http-pages": {
    steps: [`http-pages: {url: "http://127.0.0.1:${PORTS.pages}/?total=N", paging: {by: offset}}`, WRITE],
  },
  "data-mapping": { steps: letters("json-generator: {json: {rows: N}}"), slower: 2 },
  "paginated, one file": {
    steps: letters(CONTENT, "paginated-job: {sortBy: [customer_name]}", "paginated-output: {path: out.pdf}", PRINTED),
    slower: 200,
  },
  "paginated, a file each": {
    steps: letters(
      CONTENT,
      "paginated-job: {}",
      "paginated-output: {path: 'pdf/{{ item.id }}.pdf', split: record}",
      PRINTED,
    ),
    slower: 200,
  },
  "paginated, a table of N rows": {
    steps: [
      "data-mapping: {config: list.yaml, path: orders-N.csv}",
      "paginated-content: {template: list.html}",
      "json-generator: {json: {rows: N}}",
    ],
    slower: 100,
  },
};

/** What the flows refer to. */
export const FILES: Record<string, string> = {
  "flows/called.yaml": "steps: [json-generator: {json: 1}]",
  "terms.txt": "Payable within 30 days.\n".repeat(2000),
  "letter.yaml": "groupBy: [id]",
  "letter.html": "<h1>Order {{id}}</h1><p>Dear customer {{customer_id}}, you owe {{amount}} since {{ordered_at}}.</p>",
  "list.yaml": "{groupBy: [status], details: {lines: [id, amount]}}",
  "list.html": "<table>{{#lines}}<tr><td>{{id}}</td><td>{{amount}}</td></tr>{{/lines}}</table>",
};
