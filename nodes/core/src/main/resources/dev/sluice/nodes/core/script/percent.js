// The percent-encoding of URLs. Unlike encodeURIComponent and its reverse, it refuses no text.
"use strict";

const { Buffer } = require("./buffer");

/**
 * @param {string} text
 * @param {RegExp} unsafe a global pattern for whole code points
 */
function percentEncode(text, unsafe) {
  return text.toWellFormed().replace(unsafe, (character) => {
    return Buffer.from(character).toString("hex").toUpperCase().replace(/../g, "%$&");
  });
}

/** @param {string} text */
function percentDecode(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

module.exports = { percentEncode, percentDecode };
