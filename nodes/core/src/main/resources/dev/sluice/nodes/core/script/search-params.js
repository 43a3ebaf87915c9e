// URLSearchParams, after https://url.spec.whatwg.org.
"use strict";

const { percentEncode, percentDecode } = require("./percent");

const UNSAFE = /[^\w*.\- ]/gu;

/** @typedef {[name: string, value: string]} Pair */

/** @param {string} text */
function encode(text) {
  return percentEncode(text, UNSAFE).replaceAll(" ", "+");
}

/** @type {(query: string) => Pair[]} */
function parse(query) {
  const parts = query.replace(/^\?/, "").replaceAll("+", " ").split("&");
  return parts.filter(Boolean).map((part) => {
    const [name, ...value] = part.split("=");
    return [percentDecode(name), percentDecode(value.join("="))];
  });
}

/** @type {(source: any) => Pair[]} */
function pairsOf(source) {
  if (typeof source !== "object" || source === null) {
    return parse(String(source));
  }
  const pairs = Symbol.iterator in source ? Array.from(source) : Object.entries(source);
  return pairs.map(([name, value]) => [String(name), String(value)]);
}

/**
 * Fills parameters from a URL's query, and has them report their changes.
 *
 * @type {(parameters: URLSearchParams, query: string, onChange: (query: string) => void) => void}
 */
let attach = () => {};

class URLSearchParams {
  #pairs;
  /** @type {((query: string) => void) | undefined} */
  #onChange;

  static {
    attach = (parameters, query, onChange) => {
      parameters.#pairs = parse(query);
      parameters.#onChange = onChange;
    };
  }

  /** @param {unknown} [source] a query, an object, or pairs */
  constructor(source = "") {
    this.#pairs = pairsOf(source);
  }

  /** @param {Pair[]} pairs */
  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.toString());
  }

  get size() {
    return this.#pairs.length;
  }

  /** @type {(name: unknown, value: unknown) => void} */
  append(name, value) {
    this.#pairs.push([String(name), String(value)]);
    this.#update(this.#pairs);
  }

  /** @type {(name: unknown, value: unknown) => void} */
  set(name, value) {
    const first = this.#pairs.findIndex(matcher(name));
    const others = this.#pairs.filter((pair) => !matcher(name)(pair));
    this.#update(others.toSpliced(first < 0 ? others.length : first, 0, [String(name), String(value)]));
  }

  /** @type {(name: unknown, value?: unknown) => void} */
  delete(name, value) {
    this.#update(this.#pairs.filter((pair) => !matcher(name, value)(pair)));
  }

  /** @param {unknown} name */
  get(name) {
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    return this.#pairs.filter(matcher(name)).map(([, value]) => value);
  }

  /** @type {(name: unknown, value?: unknown) => boolean} */
  has(name, value) {
    return this.#pairs.some(matcher(name, value));
  }

  sort() {
    this.#update(this.#pairs.toSorted(([left], [right]) => Number(left > right) - Number(left < right)));
  }

  /** @type {(action: (value: string, name: string, all: URLSearchParams) => void, self?: unknown) => void} */
  forEach(action, self) {
    this.#pairs.forEach(([name, value]) => action.call(self, value, name, this));
  }

  keys() {
    return this.#pairs.map(([name]) => name).values();
  }

  values() {
    return this.#pairs.map(([, value]) => value).values();
  }

  entries() {
    return this.#pairs.map((pair) => [...pair]).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encode).join("=")).join("&");
  }
}

/** @type {(name: unknown, value?: unknown) => (pair: Pair) => boolean} */
function matcher(name, value) {
  return (pair) => pair[0] === String(name) && (value === undefined || pair[1] === String(value));
}

module.exports = { URLSearchParams, attach };
