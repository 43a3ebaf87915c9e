// Loads the modules of a node's Setup tab: our own, and CommonJS modules in the project's lib folder.
"use strict";

const host = require("./host");

/** @typedef {{id: string, exports: any, require: (request: string) => unknown}} Module */

/** @type {Map<string, () => unknown>} */
const BUILT_IN = new Map(
  Object.entries({
    buffer: () => require("./buffer"),
    crypto: () => require("./crypto"),
    sqlstring: () => require("./sqlstring"),
    url: () => require("./url"),
    util: () => require("./util"),
  }),
);

const ES_MODULE = /^\s*(?:import|export)[\s{*]/m;

/** Packages ask `process` how to behave. This one tells nothing about the real process. */
const emptyProcess = {
  env: {},
  argv: [],
  versions: {},
  /** @type {(callback: (...values: unknown[]) => void, ...values: unknown[]) => void} */
  nextTick(callback, ...values) {
    Promise.resolve().then(() => callback(...values));
  },
};

/** @type {Map<string, Module>} */
const loaded = new Map();

/** @type {(request: string, from: string | undefined) => Error} */
function notFound(request, from) {
  const text = from
    ? `lib/${from} needs the module "${request}", which is not in lib. Node.js's own modules are not available.`
    : `There is no module "${request}". Use ${[...BUILT_IN.keys()].join(", ")}, or put a pure JavaScript ` +
      `module into the project's lib folder, such as with "npm install --prefix lib NAME".`;
  return Object.assign(new Error(text), { code: "MODULE_NOT_FOUND" });
}

/**
 * @param {string} request
 * @param {string} [from] the file that asks
 * @returns {unknown}
 */
function load(request, from) {
  const file = request.startsWith("node:") ? null : host.findModule(request, from?.replace(/[^/]*$/, "") ?? "");
  if (file !== null) {
    return (loaded.get(file) ?? run(file)).exports;
  }
  const builtIn = BUILT_IN.get(request.replace(/^node:|@[^/]*$/, ""));
  if (!builtIn) {
    throw notFound(request, from);
  }
  return builtIn();
}

/** @param {string} file */
function run(file) {
  const code = host.readModule(file);
  /** @type {Module} */
  const module = { id: file, exports: {}, require: (request) => load(request, file) };
  // Modules that need each other get what is exported so far.
  loaded.set(file, module);
  try {
    if (file.endsWith(".json")) {
      module.exports = JSON.parse(code);
    } else {
      compile(file, code).call(module.exports, module.exports, module.require, module);
    }
  } catch (error) {
    loaded.delete(file);
    throw error;
  }
  return module;
}

/** @type {(file: string, code: string) => Function} */
function compile(file, code) {
  // Two functions, so that a module may declare `global` or `process` itself.
  const wrapped = `(global, process) => function (exports, require, module) {${code.replace(/^#!/, "//")}\n}`;
  try {
    return /** @type {Function} */ (host.evaluate(`lib/${file}`, wrapped))(globalThis, emptyProcess);
  } catch (error) {
    if (ES_MODULE.test(code)) {
      const remedy = `Make a CommonJS file of it, such as with "npx esbuild --bundle --format=cjs".`;
      throw new Error(`lib/${file} is an ES module. ${remedy}`, { cause: error });
    }
    throw error;
  }
}

/**
 * The exports of each module. An empty name gives null, as in Node-RED.
 *
 * @param {string[]} requests
 */
function loadAll(requests) {
  if (host.forgetChangedModules()) {
    loaded.clear();
  }
  return requests.map((request) => (request === "" ? null : load(request)));
}

module.exports = { loadAll };
