// setTimeout and its kin. A timer belongs to the node and the run whose code set it.
"use strict";

const host = require("./host");

/** @typedef {(...values: any[]) => unknown} Callback */

/** What Node.js gives for a timer. It stands for its id wherever a number is wanted. */
class Timeout {
  #start;
  #id;

  /** @param {() => number} start */
  constructor(start) {
    this.#start = start;
    this.#id = start();
  }

  refresh() {
    host.clearTimer(this.#id);
    this.#id = this.#start();
    return this;
  }

  // No timer keeps the process alive, so there is nothing for these two to change.
  ref() {
    return this;
  }

  unref() {
    return this;
  }

  [Symbol.toPrimitive]() {
    return this.#id;
  }
}

/** @param {boolean} repeats */
function timerFunction(repeats) {
  /** @type {(callback: Callback, delay?: unknown, ...values: unknown[]) => Timeout} */
  return (callback, delay, ...values) => {
    if (typeof callback !== "function") {
      throw new TypeError("A timer needs a function as its first argument");
    }
    return new Timeout(() => host.setTimer(() => callback(...values), Number(delay), repeats));
  };
}

/** @param {unknown} timer */
function clearTimer(timer) {
  host.clearTimer(Number(timer));
}

const setTimeout = timerFunction(false);
Object.defineProperty(setTimeout, Symbol.for("nodejs.util.promisify.custom"), {
  /** @type {(delay: number, value: unknown) => Promise<unknown>} */
  value: (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value)),
});

module.exports = { setTimeout, setInterval: timerFunction(true), clearTimer };
