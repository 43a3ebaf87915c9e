// The parts of Node.js's util module that flows use.
"use strict";

const { inspect } = require("./inspect");

const PROMISIFIED = Symbol.for("nodejs.util.promisify.custom");
const OBJECT_DEPTH = 4;

/** @param {unknown} value */
function asText(value) {
  if (typeof value === "string") {
    return value;
  }
  const hasOwnWords = typeof value === "object" && value !== null && !isBuiltIn(value.toString);
  return hasOwnWords ? String(value) : inspect(value, { depth: 0 });
}

/** @param {unknown} code */
function isBuiltIn(code) {
  return typeof code !== "function" || String(code).includes("[native code]");
}

/** @param {unknown} value */
function asJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (/circular/i.test(String(error))) {
      return "[Circular]";
    }
    throw error;
  }
}

/** @type {Record<string, (value: any) => string>} */
const CONVERSIONS = {
  "%s": asText,
  "%d": (value) => inspect(typeof value === "bigint" ? value : Number(value)),
  "%i": (value) => inspect(typeof value === "bigint" ? value : parseInt(value, 10)),
  "%f": (value) => inspect(parseFloat(value)),
  "%j": asJson,
  "%o": (value) => inspect(value, { depth: OBJECT_DEPTH }),
  "%O": (value) => inspect(value),
  "%c": () => "",
};

/** @param {unknown[]} values */
function format(...values) {
  const [pattern, ...rest] = values;
  if (typeof pattern !== "string" || rest.length === 0) {
    return values.map(show).join(" ");
  }
  const filled = pattern.replace(/%[sdifjoOc%]/g, (mark) => {
    if (mark === "%%") {
      return "%";
    }
    return rest.length > 0 ? CONVERSIONS[mark](rest.shift()) : mark;
  });
  return [filled, ...rest.map(show)].join(" ");
}

/** @param {unknown} value */
function show(value) {
  return typeof value === "string" ? value : inspect(value);
}

/** @param {Function} original takes a callback last */
function promisify(original) {
  if (typeof original !== "function") {
    throw new TypeError("promisify needs a function");
  }
  /** @type {(this: unknown, ...values: unknown[]) => Promise<unknown>} */
  function promising(...values) {
    return new Promise((resolve, reject) => {
      /** @type {(error: unknown, result: unknown) => void} */
      const callback = (error, result) => (error ? reject(error) : resolve(result));
      original.call(this, ...values, callback);
    });
  }
  return Reflect.get(original, PROMISIFIED) ?? promising;
}
promisify.custom = PROMISIFIED;

/** @param {(...values: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  /** @type {(this: unknown, ...values: any[]) => void} */
  return function (...values) {
    const callback = values.pop();
    original.apply(this, values).then((result) => callback(null, result), callback);
  };
}

/** @type {(child: Function, parent: Function) => void} */
function inherits(child, parent) {
  Object.defineProperty(child, "super_", { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {(left: any, right: any, around?: object[]) => boolean} */
function isDeepEqual(left, right, around = []) {
  if (typeof left !== "object" || typeof right !== "object" || left === null || right === null) {
    return Object.is(left, right);
  }
  if (left === right || around.includes(left)) {
    return true;
  }
  /** @type {(one: unknown, other: unknown) => boolean} */
  const equal = (one, other) => isDeepEqual(one, other, [...around, left]);
  const keys = Object.keys(left);
  return (
    Object.getPrototypeOf(left) === Object.getPrototypeOf(right) &&
    haveEqualContents(left, right, equal) &&
    keys.length === Object.keys(right).length &&
    keys.every((key) => Object.hasOwn(right, key) && equal(left[key], right[key]))
  );
}

/**
 * Compares what two objects of one class hold besides their keys.
 *
 * @type {(left: object, right: any, equal: (one: unknown, other: unknown) => boolean) => boolean}
 */
function haveEqualContents(left, right, equal) {
  if (left instanceof Map || left instanceof Set) {
    const others = Array.from(right.entries());
    /** @param {[unknown, unknown]} entry */
    const isInRight = ([key, value]) =>
      right.has(key)
        ? left instanceof Set || equal(value, right.get(key))
        : others.some((other) => equal([key, value], other));
    return left.size === right.size && Array.from(left.entries()).every(isInRight);
  }
  if (left instanceof RegExp || left instanceof Error) {
    return String(left) === String(right);
  }
  if (Array.isArray(left)) {
    return left.length === right.length;
  }
  return !(left instanceof Date) || Object.is(left.getTime(), right.getTime());
}

/** @param {string} name */
function isKind(name) {
  return (/** @type {unknown} */ value) => Object.prototype.toString.call(value) === `[object ${name}]`;
}

const types = {
  isArrayBuffer: isKind("ArrayBuffer"),
  isAsyncFunction: isKind("AsyncFunction"),
  isDate: isKind("Date"),
  isGeneratorFunction: isKind("GeneratorFunction"),
  isMap: isKind("Map"),
  isNativeError: isKind("Error"),
  isPromise: isKind("Promise"),
  isRegExp: isKind("RegExp"),
  isSet: isKind("Set"),
  isUint8Array: isKind("Uint8Array"),
  isTypedArray: (/** @type {unknown} */ value) => ArrayBuffer.isView(value) && !(value instanceof DataView),
};

module.exports = {
  format,
  inspect,
  promisify,
  callbackify,
  inherits,
  types,
  isArray: Array.isArray,
  /** @type {(left: unknown, right: unknown) => boolean} */
  isDeepStrictEqual: (left, right) => isDeepEqual(left, right),
  deprecate: (/** @type {Function} */ original) => original,
  TextEncoder: Reflect.get(globalThis, "TextEncoder"),
  TextDecoder: Reflect.get(globalThis, "TextDecoder"),
};
