// What every script and module finds besides JavaScript's own objects.
"use strict";

const host = require("./host");
const { Buffer } = require("./buffer");

/**
 * @param {string} name
 * @param {unknown} value
 */
function define(name, value) {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}

/**
 * @param {string} name
 * @param {() => unknown} load called when a script first uses the name
 */
function defineLazily(name, load) {
  Object.defineProperty(globalThis, name, {
    configurable: true,
    get() {
      const value = load();
      define(name, value);
      return value;
    },
  });
}

/** @param {boolean} repeats */
function timerFunction(repeats) {
  /** @type {(callback: unknown, delay?: unknown, ...values: unknown[]) => number} */
  return (callback, delay, ...values) => {
    if (typeof callback !== "function") {
      throw new TypeError("A timer needs a function as its first argument");
    }
    return host.setTimer(() => callback(...values), Number(delay), repeats);
  };
}

/** @param {unknown} id */
function clearTimer(id) {
  host.clearTimer(Number(id));
}

/** @param {import("./host").Level} level */
function consoleFunction(level) {
  return (/** @type {unknown[]} */ ...values) => host.log(undefined, level, require("./util").format(...values));
}

/** @param {number} now */
function freezeClock(now) {
  Date.now = () => now;
  const frozenDate = new Proxy(Date, {
    construct: (target, values, subclass) => Reflect.construct(target, values.length > 0 ? values : [now], subclass),
    apply: (target) => String(new target(now)),
  });
  define("Date", frozenDate);
}

const setTimeout = timerFunction(false);
Object.defineProperty(setTimeout, Symbol.for("nodejs.util.promisify.custom"), {
  /** @type {(delay: number, value: unknown) => Promise<unknown>} */
  value: (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value)),
});

define("Buffer", Buffer);
define("setTimeout", setTimeout);
define("setInterval", timerFunction(true));
define("clearTimeout", clearTimer);
define("clearInterval", clearTimer);
define("console", {
  log: consoleFunction("INFO"),
  info: consoleFunction("INFO"),
  dir: consoleFunction("INFO"),
  table: consoleFunction("INFO"),
  debug: consoleFunction("DEBUG"),
  trace: consoleFunction("DEBUG"),
  warn: consoleFunction("WARN"),
  error: consoleFunction("ERROR"),
});
defineLazily("util", () => require("./util"));
defineLazily("promisify", () => require("./util").promisify);
defineLazily("URL", () => require("./url").URL);
defineLazily("URLSearchParams", () => require("./search-params").URLSearchParams);
defineLazily("RED", () => ({ util: require("./red-util") }));

const frozenTime = host.frozenTime();
if (frozenTime !== null) {
  freezeClock(frozenTime);
}
