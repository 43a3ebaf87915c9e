// Node.js's Buffer. Its bytes are shared with the Java side, not copied.
"use strict";

const host = require("./host");

const MAX_WHOLE_BYTES = 6;

/** @typedef {string | number | Uint8Array} Needle */

/**
 * @param {string} name
 * @param {number | bigint} value
 * @param {number | bigint} least
 * @param {number | bigint} most
 */
function checkRange(name, value, least, most) {
  if (value < least || value > most) {
    const text = `The value of "${name}" is out of range. It must be >= ${least} and <= ${most}. Received ${value}`;
    throw Object.assign(new RangeError(text), { code: "ERR_OUT_OF_RANGE" });
  }
}

/**
 * @param {Uint8Array} bytes
 * @param {number} offset
 * @param {number} size
 */
function checkRoom(bytes, offset, size) {
  if (bytes.length < size) {
    const text = "Attempt to access memory outside buffer bounds";
    throw Object.assign(new RangeError(text), { code: "ERR_BUFFER_OUT_OF_BOUNDS" });
  }
  checkRange("offset", offset, 0, bytes.length - size);
}

/**
 * How many of a text's bytes fit, if no character is cut.
 *
 * @type {(bytes: Uint8Array, room: number, encoding?: string) => number}
 */
function wholeCharacters(bytes, room, encoding = "utf8") {
  if (/^(utf-?16le|ucs-?2)$/i.test(encoding)) {
    return room - (room % 2);
  }
  let end = room;
  while (/^utf-?8$/i.test(encoding) && bytes[end] >> 6 === 0b10) {
    end--;
  }
  return end;
}

/** @type {(bytes: Uint8Array, offset: number, size: number) => DataView} */
function viewAt(bytes, offset, size) {
  checkRoom(bytes, offset, size);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

/**
 * @param {Needle} value
 * @param {string} [encoding]
 */
function bytesOf(value, encoding) {
  return Buffer.from(typeof value === "number" ? [value] : value, encoding);
}

/** @extends {Uint8Array<ArrayBuffer>} */
// @ts-expect-error Node.js gives `from` other parameters than Uint8Array has.
class Buffer extends Uint8Array {
  /**
   * @param {any} source text, as in the old `new Buffer(text)`, or what Uint8Array takes
   * @param {any} [offsetOrEncoding]
   * @param {number} [length]
   */
  constructor(source, offsetOrEncoding, length) {
    if (typeof source === "string") {
      super(host.encode(source, offsetOrEncoding || "utf8").buffer);
    } else {
      super(source, offsetOrEncoding, length);
    }
  }

  /**
   * @param {any} source
   * @param {string | number} [offsetOrEncoding]
   * @param {number} [length]
   * @returns {Buffer}
   */
  static from(source, offsetOrEncoding, length) {
    if (typeof source === "string" || source instanceof ArrayBuffer) {
      return new Buffer(source, offsetOrEncoding, length);
    }
    const values = source?.type === "Buffer" ? source.data : source;
    if (typeof values !== "object" || typeof values?.length !== "number") {
      const text = `The first argument must be text, a Buffer, an ArrayBuffer or an array. Received ${typeof source}`;
      throw Object.assign(new TypeError(text), { code: "ERR_INVALID_ARG_TYPE" });
    }
    return new Buffer(values);
  }

  /** @type {(size: number, fill?: Needle, encoding?: string) => Buffer} */
  static alloc(size, fill, encoding) {
    if (typeof size !== "number") {
      throw new TypeError(`The size must be a number. Received ${typeof size}`);
    }
    return fill === undefined ? new Buffer(size) : new Buffer(size).fill(fill, 0, size, encoding);
  }

  /** @param {number} size */
  static allocUnsafe(size) {
    return Buffer.alloc(size);
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /** @param {unknown} name */
  static isEncoding(name) {
    return typeof name === "string" && host.isEncoding(name);
  }

  /** @type {(value: string | {byteLength: number}, encoding?: string) => number} */
  static byteLength(value, encoding) {
    return (typeof value === "string" ? Buffer.from(value, encoding) : value).byteLength;
  }

  /** @type {(parts: Uint8Array[], length?: number) => Buffer} */
  static concat(parts, length) {
    if (!Array.isArray(parts) || !parts.every((part) => part instanceof Uint8Array)) {
      throw new TypeError("Buffer.concat needs an array of buffers");
    }
    const whole = new Buffer(length ?? parts.reduce((sum, part) => sum + part.length, 0));
    let offset = 0;
    for (const part of parts) {
      offset += Buffer.prototype.copy.call(part, whole, offset);
    }
    return whole;
  }

  /** @type {(left: Uint8Array, right: Uint8Array) => number} */
  static compare(left, right) {
    const common = Math.min(left.length, right.length);
    for (let i = 0; i < common; i++) {
      if (left[i] !== right[i]) {
        return Math.sign(left[i] - right[i]);
      }
    }
    return Math.sign(left.length - right.length);
  }

  /** @param {Uint8Array} other */
  compare(other, otherStart = 0, otherEnd = other.length, start = 0, end = this.length) {
    return Buffer.compare(this.subarray(start, end), other.subarray(otherStart, otherEnd));
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return this.length === other.length && Buffer.compare(this, other) === 0;
  }

  /** @param {string} [encoding] */
  toString(encoding, start = 0, end = this.length) {
    return host.decode(this.subarray(Math.max(start, 0), Math.max(end, 0)), encoding || "utf8");
  }

  toJSON() {
    return { type: "Buffer", data: Array.from(this) };
  }

  /** @type {(start?: number, end?: number) => Buffer} */
  slice(start, end) {
    return /** @type {Buffer} */ (this.subarray(start, end));
  }

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, start = 0, end = this.length) {
    const count = Math.max(Math.min(Math.min(end, this.length) - start, target.length - targetStart), 0);
    if (count > 0) {
      target.set(this.subarray(start, start + count), targetStart);
    }
    return count;
  }

  /**
   * @param {string} text
   * @param {...(number | string | undefined)} where an offset, a length and an encoding, all optional
   */
  write(text, ...where) {
    const [offset = 0, length = this.length] = where.filter((value) => typeof value !== "string");
    checkRange("offset", offset, 0, this.length);
    const encoding = where.find((value) => typeof value === "string");
    const bytes = Buffer.from(text, encoding);
    const room = Math.min(Number(length), this.length - Number(offset));
    return bytes.copy(this, offset, 0, wholeCharacters(bytes, room, encoding));
  }

  /**
   * @param {Needle} value
   * @param {...(number | string | undefined)} where a start, an end and an encoding, all optional
   * @returns {this}
   */
  fill(value, ...where) {
    const [start = 0, end = this.length] = where.filter((part) => typeof part !== "string");
    const encoding = where.find((part) => typeof part === "string");
    const pattern = bytesOf(value, encoding);
    if (pattern.length <= 1) {
      return super.fill(pattern[0], start, end);
    }
    const range = this.subarray(start, end);
    for (let offset = 0; offset < range.length; offset += pattern.length) {
      pattern.copy(range, offset);
    }
    return this;
  }

  /** @type {(value: Needle, from?: number | string, encoding?: string) => number} */
  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, 1);
  }

  /** @type {(value: Needle, from?: number | string, encoding?: string) => number} */
  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, -1);
  }

  /** @type {(value: Needle, from?: number | string, encoding?: string) => boolean} */
  includes(value, from, encoding) {
    return this.indexOf(value, from, encoding) >= 0;
  }
}

/**
 * @param {Buffer} bytes
 * @param {Needle} value
 * @param {number | string | undefined} from may be the encoding instead
 * @param {string | undefined} encoding
 * @param {1 | -1} direction
 */
function search(bytes, value, from, encoding, direction) {
  const needle = bytesOf(value, typeof from === "string" ? from : encoding);
  const last = bytes.length - needle.length;
  let at = direction > 0 ? 0 : last;
  if (typeof from === "number") {
    const offset = from < 0 ? from + bytes.length : from;
    at = direction > 0 ? Math.max(offset, 0) : Math.min(offset, last);
  }
  for (; at >= 0 && at <= last; at += direction) {
    let matched = 0;
    while (matched < needle.length && bytes[at + matched] === needle[matched]) {
      matched++;
    }
    if (matched === needle.length) {
      return at;
    }
  }
  return -1;
}

/**
 * @param {string} name
 * @param {(this: Buffer, ...values: any[]) => unknown} value
 */
function addMethod(name, value) {
  for (const spelling of new Set([name, name.replace("UInt", "Uint")])) {
    Object.defineProperty(Buffer.prototype, spelling, { value, writable: true, configurable: true });
  }
}

/**
 * Adds the methods that read and write whole numbers of one size or, without one, of any.
 *
 * @param {string} name
 * @param {boolean} signed
 * @param {boolean} littleEndian
 * @param {number} [fixedSize]
 */
function addWhole(name, signed, littleEndian, fixedSize) {
  addMethod(`read${name}`, function (offset = 0, givenSize = 0) {
    const size = fixedSize ?? givenSize;
    checkRange("byteLength", size, 1, MAX_WHOLE_BYTES);
    checkRoom(this, offset, size);
    let value = 0;
    for (let i = 0; i < size; i++) {
      value = value * 256 + this[offset + (littleEndian ? size - 1 - i : i)];
    }
    return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
  });
  addMethod(`write${name}`, function (given, offset = 0, givenSize = 0) {
    const size = fixedSize ?? givenSize;
    checkRange("byteLength", size, 1, MAX_WHOLE_BYTES);
    const least = signed ? -(256 ** size) / 2 : 0;
    checkRange("value", given, least, least + 256 ** size - 1);
    checkRoom(this, offset, size);
    let rest = Math.trunc(given);
    for (let i = 0; i < size; i++) {
      this[offset + (littleEndian ? i : size - 1 - i)] = rest;
      rest = Math.floor(rest / 256);
    }
    return offset + size;
  });
}

/**
 * Adds the methods for a kind of number that DataView knows.
 *
 * @param {string} name
 * @param {"Float32" | "Float64" | "BigInt64" | "BigUint64"} kind
 * @param {boolean} littleEndian
 */
function addWide(name, kind, littleEndian) {
  const size = kind === "Float32" ? 4 : 8;
  addMethod(`read${name}`, function (offset = 0) {
    return viewAt(this, offset, size)[`get${kind}`](0, littleEndian);
  });
  addMethod(`write${name}`, function (value, offset = 0) {
    if (kind.startsWith("Big")) {
      const least = kind === "BigInt64" ? -(2n ** 63n) : 0n;
      checkRange("value", value, least, least + 2n ** 64n - 1n);
    }
    viewAt(this, offset, size)[`set${kind}`](0, /** @type {never} */ (value), littleEndian);
    return offset + size;
  });
}

addWhole("Int8", true, false, 1);
addWhole("UInt8", false, false, 1);
for (const order of ["BE", "LE"]) {
  const littleEndian = order === "LE";
  for (const kind of ["Int", "UInt"]) {
    addWhole(`${kind}${order}`, kind === "Int", littleEndian);
    addWhole(`${kind}16${order}`, kind === "Int", littleEndian, 2);
    addWhole(`${kind}32${order}`, kind === "Int", littleEndian, 4);
  }
  addWide(`Float${order}`, "Float32", littleEndian);
  addWide(`Double${order}`, "Float64", littleEndian);
  addWide(`BigInt64${order}`, "BigInt64", littleEndian);
  addWide(`BigUInt64${order}`, "BigUint64", littleEndian);
}
for (const size of [2, 4, 8]) {
  addMethod(`swap${size * 8}`, function () {
    if (this.length % size !== 0) {
      throw new RangeError(`Buffer size must be a multiple of ${size * 8}-bits`);
    }
    for (let offset = 0; offset < this.length; offset += size) {
      this.subarray(offset, offset + size).reverse();
    }
    return this;
  });
}

// Node.js lets old code call Buffer without `new`, which a class does not.
const CallableBuffer = new Proxy(Buffer, {
  apply: (_target, _self, [source, offsetOrEncoding, length]) => new Buffer(source, offsetOrEncoding, length),
});
Object.defineProperty(Buffer.prototype, "constructor", { value: CallableBuffer });
host.setBufferPrototype(Buffer.prototype);

module.exports = { Buffer: CallableBuffer };
