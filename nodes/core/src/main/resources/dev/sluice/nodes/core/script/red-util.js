// RED.util, the helpers that Node-RED gives to function nodes.
"use strict";

const host = require("./host");
const { Buffer } = require("./buffer");

/** @typedef {import("./host").PathKey} PathKey */
/** @typedef {(error: unknown, result?: unknown) => void} Callback */

/**
 * @typedef {object} Expression
 * @property {import("./host").Jsonata} compiled
 * @property {Record<string, unknown>} variables
 * @property {(name: string, value: unknown) => void} assign
 */

const STORE_PREFIX = /^#:\((\S+?)\)::(.*)$/;

/** @type {(value: unknown) => value is Record<string, any>} */
function isObject(value) {
  return typeof value === "object" && value !== null;
}

/** @param {unknown} value */
function ensureString(value) {
  return typeof value === "object" && !Buffer.isBuffer(value) ? JSON.stringify(value) : String(value);
}

/** @param {unknown} value */
function ensureBuffer(value) {
  return Buffer.isBuffer(value) ? value : Buffer.from(ensureString(value));
}

/**
 * Compares keys and values alone. So, as in Node-RED, any two dates are alike.
 *
 * @type {(left: any, right: any) => boolean}
 */
function compareObjects(left, right) {
  if (left === right) {
    return true;
  }
  if (!isObject(left) || !isObject(right) || Array.isArray(left) !== Array.isArray(right)) {
    return false;
  }
  if (Buffer.isBuffer(left) || Buffer.isBuffer(right)) {
    return Buffer.isBuffer(left) && Buffer.isBuffer(right) && left.equals(right);
  }
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => compareObjects(left[key], right[key]));
}

/** @param {string} text */
function invalidPath(text) {
  return Object.assign(new Error(text), { code: "INVALID_EXPR" });
}

/** @param {string} path */
function parsePath(path) {
  try {
    return host.pathKeys(path);
  } catch (error) {
    throw invalidPath(/** @type {Error} */ (error).message);
  }
}

/** @type {(root: unknown, keys: (string | number)[]) => any} */
function follow(root, keys) {
  return keys.reduce(member, root);
}

/** @type {(owner: any, key: string | number) => unknown} */
function member(owner, key) {
  if (owner === undefined || owner === null) {
    throw new TypeError(`Cannot read properties of ${owner} (reading '${key}')`);
  }
  return owner[key];
}

/** @type {(keys: PathKey[], msg: unknown) => (string | number)[]} */
function resolveKeys(keys, msg) {
  return keys.map((key) => {
    const resolved = Array.isArray(key) ? follow(msg, resolveKeys(key, msg)) : key;
    if (resolved === undefined) {
      throw invalidPath(`Invalid expression: msg.${spell(/** @type {PathKey[]} */ (key))} is undefined`);
    }
    return resolved;
  });
}

/** @type {(keys: PathKey[]) => PathKey[]} */
function nameMessage(keys) {
  return keys.map((key) => (Array.isArray(key) ? ["msg", ...nameMessage(key)] : key));
}

/** @param {PathKey} key */
function bracketed(key) {
  if (typeof key !== "string") {
    return `[${key}]`;
  }
  return key.includes('"') ? `['${key}']` : `["${key}"]`;
}

/** @param {PathKey[]} keys */
function spell([first, ...rest]) {
  return first + rest.map(bracketed).join("");
}

/** @type {(path: string, msg?: unknown, asText?: boolean) => string | PathKey[]} */
function normalisePropertyExpression(path, msg, asText) {
  const keys = msg ? resolveKeys(parsePath(path), msg) : nameMessage(parsePath(path));
  return asText ? spell(keys) : keys;
}

/** @type {(root: unknown, path: string) => unknown} */
function getObjectProperty(root, path) {
  return follow(root, resolveKeys(parsePath(path), root));
}

/**
 * Undefined deletes. The result is false if nothing could be changed.
 *
 * @type {(root: any, path: string, value: unknown, createMissing?: boolean) => boolean}
 */
function setObjectProperty(root, path, value, createMissing = value !== undefined) {
  const keys = resolveKeys(parsePath(path), root);
  let owner = root;
  for (const [index, key] of keys.slice(0, -1).entries()) {
    if (!Object.hasOwn(owner, key)) {
      if (!createMissing || key === "__proto__") {
        return false;
      }
      owner[key] = typeof keys[index + 1] === "string" ? {} : [];
    }
    owner = owner[key];
    if (!isObject(owner)) {
      return false;
    }
  }
  const last = keys[keys.length - 1];
  if (value !== undefined) {
    owner[last] = value;
  } else if (Array.isArray(owner) && typeof last === "number") {
    owner.splice(last, 1);
  } else {
    delete owner[last];
  }
  return true;
}

/** @param {string} path */
function withinMessage(path) {
  return path.replace(/^msg\./, "");
}

/** @param {string} text */
function parseContextStore(text) {
  const parts = STORE_PREFIX.exec(text);
  return parts ? { store: parts[1], key: parts[2] } : { key: text };
}

/** @type {(work: () => unknown, callback: Callback | undefined) => unknown} */
function answer(work, callback) {
  if (!callback) {
    return work();
  }
  let result;
  try {
    result = work();
  } catch (error) {
    callback(error);
    return undefined;
  }
  callback(null, result);
  return undefined;
}

/** @type {(value: any, type: string, msg: unknown) => unknown} */
function evaluateProperty(value, type, msg) {
  switch (type) {
    case "re":
      return new RegExp(value);
    case "msg":
      return getObjectProperty(msg, withinMessage(value));
    default:
      return host.evaluateProperty(value, type, msg);
  }
}

/**
 * @param {string} source
 * @returns {Expression}
 */
function prepareJSONataExpression(source) {
  /** @type {Record<string, unknown>} */
  const variables = {};
  return {
    compiled: host.compileJsonata(source),
    variables,
    assign(name, value) {
      variables[name] = value;
    },
  };
}

/** @type {(expression: Expression, msg: unknown, callback: Callback) => void} */
function evaluateJSONataExpression({ compiled, variables }, msg, callback) {
  if (!callback) {
    throw new Error("RED.util.evaluateJSONataExpression needs a callback as its third argument");
  }
  Promise.try(() => host.evaluateJsonata(compiled, msg, variables)).then((result) => callback(null, result), callback);
}

/** @param {string} name */
function normaliseNodeTypeName(name) {
  const words = name.match(/[a-z0-9]+/gi) ?? [];
  return words.map((word, i) => (i === 0 ? word[0].toLowerCase() : word[0].toUpperCase()) + word.slice(1)).join("");
}

module.exports = {
  generateId: host.newId,
  cloneMessage: host.cloneMessage,
  ensureString,
  ensureBuffer,
  compareObjects,
  normalisePropertyExpression,
  normaliseNodeTypeName,
  parseContextStore,
  getObjectProperty,
  setObjectProperty,
  prepareJSONataExpression,
  evaluateJSONataExpression,
  /** @type {(msg: unknown, path: string) => unknown} */
  getMessageProperty: (msg, path) => getObjectProperty(msg, withinMessage(path)),
  /** @type {(msg: unknown, path: string, value: unknown, createMissing?: boolean) => boolean} */
  setMessageProperty: (msg, path, value, createMissing) =>
    setObjectProperty(msg, withinMessage(path), value, createMissing),
  /** @type {(value: unknown, type: string, node: unknown, msg: unknown, callback?: Callback) => unknown} */
  evaluateNodeProperty: (value, type, _node, msg, callback) =>
    answer(() => evaluateProperty(value, type, msg), callback),
  /** @type {(node: unknown, name: string) => unknown} */
  getSetting: (_node, name) => host.environment(undefined, name),
};
