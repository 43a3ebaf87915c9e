// What the Java side calls: it builds each function node's surroundings.
"use strict";

const host = require("./host");
const { createContext } = require("./context");
require("./globals");

/** @typedef {import("./host").Script} Script */
/** @typedef {import("./host").Invocation} Invocation */
/** @typedef {{id: string, name?: string, path: string, outputCount: number}} Identity */

/**
 * @typedef {object} Scope
 * @property {Script} script
 * @property {object} self what the node's code knows as `globalThis`
 * @property {object} members those of `node` that are the same for every message
 * @property {Function[]} closeListeners
 * @property {Function} body
 * @property {Function} setup
 * @property {Function} close
 */

const LINK_CALL_TIMEOUT = 5000;

// Old flows keep values as properties of `context.global`, so all nodes get the same object.
const sharedGlobal = createContext(undefined, "GLOBAL");

/** @param {unknown} value */
function logText(value) {
  if (typeof value === "string") {
    return value;
  }
  return value instanceof Error ? String(value) : require("./inspect").inspect(value);
}

/**
 * @param {Script} script
 * @param {unknown} target
 * @param {unknown} msg
 * @param {{timeout?: number, clone?: boolean}} [options]
 * @returns {Promise<object>}
 */
function linkCall(script, target, msg, options) {
  return new Promise((resolve, reject) => {
    if (typeof target !== "string" || target.trim() === "") {
      throw new Error("node.linkcall needs the id or name of a link in node");
    }
    if (typeof msg !== "object" || msg === null) {
      throw new Error("node.linkcall needs a message as its second argument");
    }
    const shared = options?.clone === false;
    host.linkCall(
      script,
      target,
      shared ? msg : host.cloneMessage(msg),
      options?.timeout || LINK_CALL_TIMEOUT,
      (answer) => resolve(shared ? replaceProperties(msg, answer) : answer),
      () => reject(new Error("timeout")),
    );
  });
}

/**
 * @param {object} target
 * @param {object} source
 */
function replaceProperties(target, source) {
  for (const key of Object.keys(target)) {
    Reflect.deleteProperty(target, key);
  }
  return Object.assign(target, source);
}

/**
 * @param {Script} script
 * @param {Identity} identity
 * @param {Function[]} closeListeners
 */
function nodeMembers(script, identity, closeListeners) {
  /** @param {import("./host").Level} level */
  const logger = (level) => (/** @type {unknown} */ value) => host.log(script, level, logText(value));
  return {
    ...identity,
    log: logger("INFO"),
    warn: logger("WARN"),
    debug: logger("DEBUG"),
    trace: logger("DEBUG"),
    /** @type {(error: unknown, msg?: unknown) => void} */
    error(error = "", msg) {
      if (typeof msg === "object" && msg !== null) {
        host.report(script, error, msg);
      } else {
        host.log(script, "ERROR", logText(error));
      }
    },
    /** @param {unknown} status */
    status(status) {
      const isText = typeof status !== "object" && status !== undefined;
      host.status(script, isText ? { text: String(status) } : status);
    },
    /** @type {(event: string, listener: Function) => void} */
    on(event, listener) {
      if (event === "input") {
        throw new Error("A function node cannot listen to 'input': its code already does");
      }
      if (event === "close") {
        closeListeners.push(listener);
      }
    },
    linkcall: linkCall.bind(undefined, script),
  };
}

/**
 * @param {Script} script
 * @param {Identity} identity
 * @param {(...surroundings: unknown[]) => [Function, Function, Function]} factory
 * @param {string[]} modules
 * @returns {Scope}
 */
function createScope(script, identity, factory, modules) {
  const flow = createContext(script, "FLOW");
  const context = { ...createContext(script, "NODE"), flow, global: sharedGlobal };
  const global = createContext(script, "GLOBAL");
  const env = { get: (/** @type {string} */ name) => host.environment(script, name) };
  const self = Object.assign(Object.create(globalThis), { context, flow, global, env });
  const libraries = modules.length > 0 ? require("./modules").loadAll(modules) : [];
  const [body, setup, close] = factory(context, flow, global, env, self, ...libraries);
  /** @type {Function[]} */
  const closeListeners = [];
  const members = nodeMembers(script, identity, closeListeners);
  return { script, self, members, closeListeners, body, setup, close };
}

/**
 * The `node` of one message, or of the setup code.
 *
 * @param {Scope} scope
 * @param {Invocation | undefined} invocation
 * @param {unknown} messageId
 */
function createNode({ script, members }, invocation, messageId) {
  const node = Object.create(members);
  /** @type {(messages: unknown, clone?: boolean) => void} */
  node.send = (messages, clone) => host.send(script, invocation, messages, messageId, clone !== false);
  if (invocation !== undefined) {
    /** @param {unknown} [error] */
    node.done = (error) => (error ? host.fail(invocation, error) : host.done(invocation));
  }
  return node;
}

/** @param {Scope} scope */
function createClosingNode({ script, members }) {
  return { ...members, send: () => host.log(script, "ERROR", "Close code cannot send messages.") };
}

/**
 * @param {Scope} scope
 * @param {boolean} removed
 */
function notifyOfClose({ closeListeners }, removed) {
  const done = () => {};
  for (const listener of closeListeners) {
    listener(...(listener.length === 2 ? [removed, done] : [done]));
  }
}

/**
 * @param {PromiseLike<unknown>} promise
 * @param {import("./host").Settling} waiting
 */
function settle(promise, waiting) {
  Promise.resolve(promise).then(
    (value) => host.fulfil(waiting, value),
    (reason) => host.reject(waiting, reason),
  );
}

/**
 * @param {object} msg
 * @param {unknown} thrown
 */
function attachError(msg, thrown) {
  if (thrown instanceof Error) {
    Reflect.set(msg, "error", thrown);
  }
}

/** @param {unknown} value */
function errorText(value) {
  if (typeof value !== "object" || value === null) {
    return String(value);
  }
  try {
    const hasOwnWords = value.toString && value.toString !== Object.prototype.toString;
    return hasOwnWords && !Array.isArray(value) ? String(value) : JSON.stringify(value);
  } catch {
    return logText(value);
  }
}

/**
 * An error's text, and the further fields that a catch node gets.
 *
 * @param {unknown} value
 */
function describeError(value) {
  const error = Object(value);
  const fields = ["code", "stack", "cause"].filter((field) => Object.hasOwn(error, field));
  return { text: errorText(value), ...Object.fromEntries(fields.map((field) => [field, error[field]])) };
}

module.exports = {
  createScope,
  createNode,
  createClosingNode,
  notifyOfClose,
  settle,
  attachError,
  describeError,
};
