// The interface of npm's sqlstring: values and names as MySQL and MariaDB read them.
"use strict";

const { Buffer } = require("./buffer");

/** @type {Record<string, string>} */
const LETTERS = { "\0": "0", "\b": "b", "\t": "t", "\n": "n", "\r": "r", "\x1a": "Z" };
// eslint-disable-next-line no-control-regex -- These are what MySQL wants escaped.
const SPECIAL = /[\0\b\t\n\r\x1a"'\\]/g;
const MILLIS_PER_MINUTE = 60_000;

/** @param {string} text */
function quoted(text) {
  return `'${text.replace(SPECIAL, (character) => `\\${LETTERS[character] ?? character}`)}'`;
}

/** @type {(name: unknown, forbidQualified?: boolean) => string} */
function escapeId(name, forbidQualified) {
  if (Array.isArray(name)) {
    return name.map((one) => escapeId(one, forbidQualified)).join(", ");
  }
  const parts = forbidQualified ? [String(name)] : String(name).split(".");
  return parts.map((part) => `\`${part.replaceAll("`", "``")}\``).join(".");
}

/** @type {(date: Date, timeZone: string) => number} */
function minutesEast(date, timeZone) {
  if (timeZone === "local") {
    return -date.getTimezoneOffset();
  }
  const [, sign, hours = 0, minutes = 0] = /([+\-\s])(\d\d):?(\d\d)?/.exec(timeZone) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** @type {(moment: Date | string | number, timeZone?: string) => string} */
function dateToString(moment, timeZone) {
  const date = new Date(moment);
  if (Number.isNaN(date.getTime())) {
    return "NULL";
  }
  const shifted = new Date(date.getTime() + minutesEast(date, timeZone || "local") * MILLIS_PER_MINUTE);
  return quoted(shifted.toISOString().slice(0, -1).replace("T", " "));
}

/** @param {Uint8Array} bytes */
function bufferToString(bytes) {
  return `X'${Buffer.from(bytes).toString("hex")}'`;
}

/** @type {(values: unknown[], timeZone?: string) => string} */
function arrayToList(values, timeZone) {
  const items = Array.from(values, (value) =>
    Array.isArray(value) ? `(${arrayToList(value, timeZone)})` : escape(value, true, timeZone),
  );
  return items.join(", ");
}

/** @type {(object: object, timeZone?: string) => string} */
function objectToValues(object, timeZone) {
  return Object.entries(object)
    .filter(([, value]) => typeof value !== "function")
    .map(([name, value]) => `${escapeId(name)} = ${escape(value, true, timeZone)}`)
    .join(", ");
}

/** @type {(value: any, stringifyObjects?: boolean, timeZone?: string) => string} */
function escape(value, stringifyObjects, timeZone) {
  if (value === undefined || value === null) {
    return "NULL";
  }
  if (["boolean", "number", "bigint"].includes(typeof value)) {
    return String(value);
  }
  if (value instanceof Date) {
    return dateToString(value, timeZone);
  }
  if (Array.isArray(value)) {
    return arrayToList(value, timeZone);
  }
  if (Buffer.isBuffer(value)) {
    return bufferToString(value);
  }
  if (typeof value.toSqlString === "function") {
    return String(value.toSqlString());
  }
  return typeof value === "object" && !stringifyObjects ? objectToValues(value, timeZone) : quoted(String(value));
}

/**
 * Fills each `?` with a value and each `??` with a name.
 *
 * @type {(sql: string, values?: unknown, stringifyObjects?: boolean, timeZone?: string) => string}
 */
function format(sql, values, stringifyObjects, timeZone) {
  if (values === undefined || values === null) {
    return sql;
  }
  const all = Array.isArray(values) ? values : [values];
  let used = 0;
  return sql.replace(/\?+/g, (marks) => {
    if (marks.length > 2 || used === all.length) {
      return marks;
    }
    const value = all[used++];
    return marks === "??" ? escapeId(value) : escape(value, stringifyObjects, timeZone);
  });
}

/** @param {string} sql */
function raw(sql) {
  if (typeof sql !== "string") {
    throw new TypeError("sqlstring.raw needs text");
  }
  return { toSqlString: () => sql };
}

module.exports = { escape, escapeId, format, raw, arrayToList, objectToValues, dateToString, bufferToString };
