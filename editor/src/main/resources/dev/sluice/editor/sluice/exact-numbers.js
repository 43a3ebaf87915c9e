// Keeps the digits of numbers that JavaScript would round, such as 64-bit ids.

const parseJson = JSON.parse;
const MAY_BE_ROUNDED = /[\d.]{16}|\de[-+]?\d{3}/i;

/** A number as it was written. Being no plain object, it passes through the editor's deep copies. */
export class ExactNumber {
  /** @param {string} digits */
  constructor(digits) {
    this.digits = digits;
  }

  toJSON() {
    return JSON.rawJSON(this.digits);
  }

  toString() {
    return this.digits;
  }

  valueOf() {
    return Number(this.digits);
  }
}

/**
 * Like JSON.parse, but a number that would be written back otherwise becomes an ExactNumber.
 *
 * @param {string} text
 * @param {(digits: string) => boolean} [matters] which of those numbers, if not all
 * @returns {unknown}
 */
export function parseExactly(text, matters = () => true) {
  return parseJson(text, (key, value, /** @type {{source?: string} | undefined} */ context = {}) => {
    const digits = context.source ?? "";
    return typeof value === "number" && String(value) !== digits && matters(digits) ? new ExactNumber(digits) : value;
  });
}

/** @param {any} parsed */
function holdsNodes(parsed) {
  const items = [parsed?.flows ?? parsed].flat().flatMap((item) => item?.nodes ?? item);
  return items.some((item) => typeof item?.id === "string" && typeof item.type === "string");
}

/** An older browser would round them at the next deploy. */
export function canKeepLongNumbers() {
  return "rawJSON" in JSON;
}

/** The editor parses nodes wherever it loads, merges, pastes or imports them, and has no hook there. */
export function keepLongNumbersOfNodes() {
  JSON.parse = (text, reviver) => {
    const parsed = parseJson(text, reviver);
    const isAtRisk = !reviver && holdsNodes(parsed) && MAY_BE_ROUNDED.test(text);
    return isAtRisk ? parseExactly(text, (digits) => MAY_BE_ROUNDED.test(digits)) : parsed;
  };
  $.ajaxSetup({ converters: { "text json": JSON.parse } });
}
