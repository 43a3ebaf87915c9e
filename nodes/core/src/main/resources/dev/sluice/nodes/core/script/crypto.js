// The hashes and random values of Node.js's crypto module.
"use strict";

const host = require("./host");
const { Buffer } = require("./buffer");

/** @typedef {string | Uint8Array} Data */

const RANDOM_INT_BYTES = 6;
const RANDOM_INT_RANGE = 2 ** (8 * RANDOM_INT_BYTES);

class Hash {
  /** @type {Uint8Array[]} */
  #parts = [];
  #compute;

  /** @param {(data: Uint8Array) => InstanceType<typeof Buffer>} compute */
  constructor(compute) {
    this.#compute = compute;
  }

  /** @type {(data: Data, encoding?: string) => Hash} */
  update(data, encoding) {
    this.#parts.push(Buffer.from(data, encoding));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    const bytes = this.#compute(Buffer.concat(this.#parts));
    return encoding && encoding !== "buffer" ? bytes.toString(encoding) : bytes;
  }
}

/** @param {string} algorithm */
function createHash(algorithm) {
  return new Hash((data) => host.digest(algorithm, data));
}

/** @type {(algorithm: string, key: Data) => Hash} */
function createHmac(algorithm, key) {
  const secret = Buffer.from(key);
  return new Hash((data) => host.hmac(algorithm, secret, data));
}

/** @type {(count: number, callback?: (error: null, bytes: Uint8Array) => void) => Uint8Array | undefined} */
function randomBytes(count, callback) {
  if (typeof count !== "number" || !(count >= 0)) {
    throw new RangeError("randomBytes needs a number of bytes");
  }
  const bytes = host.randomBytes(count);
  if (!callback) {
    return bytes;
  }
  Promise.resolve().then(() => callback(null, bytes));
  return undefined;
}

/** @param {ArrayBufferView} target */
function getRandomValues(target) {
  new Uint8Array(target.buffer, target.byteOffset).set(host.randomBytes(target.byteLength));
  return target;
}

/** @type {(least: number, limit?: number) => number} */
function randomInt(least, limit) {
  if (limit === undefined) {
    return randomInt(0, least);
  }
  const range = limit - least;
  if (!Number.isSafeInteger(range) || range < 1 || range > RANDOM_INT_RANGE) {
    throw new RangeError("randomInt needs whole numbers, and a limit above the least value");
  }
  // Draws in the last, incomplete round of the range would favour small results.
  const fair = RANDOM_INT_RANGE - (RANDOM_INT_RANGE % range);
  let drawn;
  do {
    drawn = parseInt(host.randomBytes(RANDOM_INT_BYTES).toString("hex"), 16);
  } while (drawn >= fair);
  return least + (drawn % range);
}

/** @type {(left: Uint8Array, right: Uint8Array) => boolean} */
function timingSafeEqual(left, right) {
  if (left.length !== right.length) {
    throw new RangeError("timingSafeEqual needs buffers of one length");
  }
  return left.reduce((differences, byte, index) => differences | (byte ^ right[index]), 0) === 0;
}

module.exports = {
  createHash,
  createHmac,
  /** @type {(algorithm: string, data: Data, encoding?: string) => string | Uint8Array} */
  hash: (algorithm, data, encoding = "hex") => createHash(algorithm).update(data).digest(encoding),
  randomBytes,
  randomInt,
  randomUUID: host.randomUuid,
  randomFillSync: getRandomValues,
  getRandomValues,
  timingSafeEqual,
};
