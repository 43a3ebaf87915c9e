// What every script and module finds besides JavaScript's own objects.
"use strict";

const host = require("./host");
const { Buffer } = require("./buffer");
const { setTimeout, setInterval, clearTimer } = require("./timers");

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

define("Buffer", Buffer);
define("setTimeout", setTimeout);
define("setInterval", setInterval);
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
