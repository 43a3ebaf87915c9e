// Takes a URL apart and normalizes each part, after https://url.spec.whatwg.org.
"use strict";

const host = require("./host");
const { percentEncode, percentDecode } = require("./percent");

/**
 * @typedef {object} Parts
 * @property {string} scheme
 * @property {string} username
 * @property {string} password
 * @property {string | undefined} hostname
 * @property {string} port empty if it is the scheme's own
 * @property {string} path
 * @property {string | undefined} query
 * @property {string | undefined} fragment
 */

/** The schemes that the standard calls special. */
const DEFAULT_PORTS = new Map(Object.entries({ http: 80, https: 443, ws: 80, wss: 443, ftp: 21, file: NaN }));
const HIGHEST_PORT = 65535;
const NO_AUTHORITY = { username: "", password: "", hostname: undefined, port: "" };

const REFERENCE = /^(?:([a-z][a-z0-9+.-]*):)?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/is;
const AUTHORITY = /^(?:([^:]*)(?::(.*))?@)?(\[[0-9a-f:.]+\]|[^:@]*)(?::(\d*))?$/is;
const FORBIDDEN_IN_HOST = /[\0- #/:<>?@[\\\]^|]/;
const UNSAFE = {
  opaque: /[^ -~]/gu,
  fragment: /[^!-~]|["<>`]/gu,
  query: /[^!-~]|["#<>]/gu,
  specialQuery: /[^!-~]|["#<>']/gu,
  path: /[^!-~]|["#<>?^`{}]/gu,
  userinfo: /[^!-~]|["#<>?^`{}/:;=@[\\\]|]/gu,
};

/** @param {string} scheme */
function isSpecial(scheme) {
  return DEFAULT_PORTS.has(scheme);
}

/** @param {Parts} parts */
function hasOpaquePath({ hostname, path }) {
  return hostname === undefined && !path.startsWith("/");
}

/** @type {(scheme: string, name: string) => string | undefined} */
function normalHostname(scheme, name) {
  if (name.startsWith("[")) {
    return name.toLowerCase();
  }
  const ascii = isSpecial(scheme) ? host.asciiHost(percentDecode(name))?.toLowerCase() : name;
  const isMissing = ascii === "" && isSpecial(scheme) && scheme !== "file";
  return ascii === undefined || isMissing || FORBIDDEN_IN_HOST.test(ascii) ? undefined : ascii;
}

/** @type {(scheme: string, digits: string) => string} */
function normalPort(scheme, digits) {
  return digits === "" || Number(digits) === DEFAULT_PORTS.get(scheme) ? "" : String(Number(digits));
}

/** @param {string} text */
function normalUserinfo(text) {
  return percentEncode(text, UNSAFE.userinfo);
}

/** @type {(scheme: string, text: string) => string} */
function normalQuery(scheme, text) {
  return percentEncode(text, isSpecial(scheme) ? UNSAFE.specialQuery : UNSAFE.query);
}

/** @param {string} text */
function normalFragment(text) {
  return percentEncode(text, UNSAFE.fragment);
}

/** @type {(scheme: string, path: string) => string} */
function normalPath(scheme, path) {
  if (path === "" && !isSpecial(scheme)) {
    return "";
  }
  const segments = path.split(isSpecial(scheme) ? /[/\\]/ : "/");
  if (segments[0] === "" && segments.length > 1) {
    segments.shift();
  }
  /** @type {string[]} */
  const kept = [];
  for (const [index, segment] of segments.entries()) {
    const dots = segment.replace(/%2e/gi, ".");
    if (dots === "..") {
      kept.pop();
    }
    if (dots !== "." && dots !== "..") {
      kept.push(percentEncode(segment, UNSAFE.path));
    } else if (index === segments.length - 1) {
      kept.push("");
    }
  }
  return `/${kept.join("/")}`;
}

/** @type {(scheme: string, text: string) => Pick<Parts, keyof NO_AUTHORITY> | undefined} */
function parseAuthority(scheme, text) {
  const [matched, username = "", password = "", name = "", port = ""] = AUTHORITY.exec(text) ?? [];
  const hostname = normalHostname(scheme, name);
  if (matched === undefined || hostname === undefined || Number(port) > HIGHEST_PORT) {
    return undefined;
  }
  return {
    username: normalUserinfo(username),
    password: normalUserinfo(password),
    hostname,
    port: normalPort(scheme, port),
  };
}

/**
 * The authority and path of a URL.
 *
 * @param {string} scheme
 * @param {string} text what stands between the scheme and the query
 * @param {Parts | undefined} base given if the text is relative to it
 */
function parseLocation(scheme, text, base) {
  const slashed = isSpecial(scheme) ? text.replaceAll("\\", "/") : text;
  const needsHost = isSpecial(scheme) && scheme !== "file";
  if (slashed.startsWith("//") || (needsHost && !base)) {
    const [name, ...segments] = (needsHost ? slashed.replace(/^\/+/, "") : slashed.slice(2)).split("/");
    const authority = parseAuthority(scheme, name);
    return authority && { ...authority, path: normalPath(scheme, ["", ...segments].join("/")) };
  }
  if (base) {
    const folder = slashed.startsWith("/") ? "" : base.path.replace(/[^/]*$/, "");
    return { ...base, path: slashed === "" ? base.path : normalPath(scheme, folder + slashed) };
  }
  if (scheme === "file" || slashed.startsWith("/")) {
    return { ...NO_AUTHORITY, hostname: scheme === "file" ? "" : undefined, path: normalPath(scheme, slashed) };
  }
  return { ...NO_AUTHORITY, path: percentEncode(slashed, UNSAFE.opaque) };
}

/**
 * Gives undefined for text that is no URL.
 *
 * @type {(text: string, base?: Parts) => Parts | undefined}
 */
function parse(text, base) {
  const cleaned = text.trim().replace(/[\t\n\r]/g, "");
  const [, given, location = "", query, fragment] = REFERENCE.exec(cleaned) ?? [];
  const scheme = given?.toLowerCase() ?? base?.scheme;
  if (scheme === undefined || (!given && base && hasOpaquePath(base) && !cleaned.startsWith("#"))) {
    return undefined;
  }
  const relativeTo = !given || (scheme === base?.scheme && isSpecial(scheme)) ? base : undefined;
  const located = parseLocation(scheme, location, relativeTo);
  const inheritedQuery = location === "" ? relativeTo?.query : undefined;
  return (
    located && {
      ...located,
      scheme,
      query: query === undefined ? inheritedQuery : normalQuery(scheme, query),
      fragment: fragment && normalFragment(fragment),
    }
  );
}

module.exports = {
  parse,
  parseAuthority,
  isSpecial,
  hasOpaquePath,
  normalUserinfo,
  normalPort,
  normalPath,
  normalQuery,
  normalFragment,
};
