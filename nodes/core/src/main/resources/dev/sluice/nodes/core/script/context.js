// The forms of `get`, `set` and `keys` that scripts use on a context.
"use strict";

const host = require("./host");

/** @typedef {(error?: unknown, ...results: unknown[]) => void} Callback */

/**
 * Does something in a store. The result goes to the callback, which may stand in the store's place.
 *
 * @param {(store: string | undefined) => unknown} action
 * @param {string | Callback | undefined} store
 * @param {Callback | undefined} callback
 * @param {boolean} [givesMany] whether each element of the result is an argument of the callback
 * @returns {unknown}
 */
function answer(action, store, callback, givesMany) {
  if (typeof store === "function") {
    return answer(action, undefined, callback || store, givesMany);
  }
  if (!callback) {
    return action(store);
  }
  if (typeof callback !== "function") {
    throw new Error("Callback must be a function");
  }
  let result;
  try {
    result = action(store);
  } catch (error) {
    return callback(error);
  }
  callback(undefined, ...(givesMany ? /** @type {unknown[]} */ (result) : [result]));
  return undefined;
}

/**
 * @param {unknown} key
 * @returns {string}
 */
function checked(key) {
  if (typeof key !== "string" || key === "") {
    throw new Error("Invalid context key");
  }
  return key;
}

/**
 * @param {import("./host").Script | undefined} script
 * @param {import("./host").ContextLevel} level
 */
function createContext(script, level) {
  /** @type {(store: string | undefined, key: unknown) => unknown} */
  function read(store, key) {
    if (Array.isArray(key)) {
      return key.map((one) => read(store, one));
    }
    return host.contextGet(script, level, store, checked(key));
  }

  /** @type {(store: string | undefined, key: unknown, value: unknown) => void} */
  function write(store, key, value) {
    if (Array.isArray(key)) {
      const values = Array.isArray(value) ? value : [value];
      key.map(checked).forEach((one, i) => write(store, one, i < values.length ? values[i] : null));
    } else {
      host.contextSet(script, level, store, checked(key), value);
    }
  }

  return {
    /** @type {(key: unknown, store?: string | Callback, callback?: Callback) => unknown} */
    get: (key, store, callback) => answer((name) => read(name, key), store, callback, Array.isArray(key)),
    /** @type {(key: unknown, value: unknown, store?: string | Callback, callback?: Callback) => unknown} */
    set: (key, value, store, callback) => answer((name) => write(name, key, value), store, callback),
    /** @type {(store?: string | Callback, callback?: Callback) => unknown} */
    keys: (store, callback) => answer((name) => host.contextKeys(script, level, name), store, callback),
  };
}

module.exports = { createContext };
