// URL, after https://url.spec.whatwg.org. A setter ignores a value that does not fit.
"use strict";

const syntax = require("./url-parts");
const { URLSearchParams, attach } = require("./search-params");

/** @type {(text: unknown, base?: unknown) => import("./url-parts").Parts} */
function parseOrThrow(text, base) {
  const parts = syntax.parse(String(text), base === undefined ? undefined : parseOrThrow(base));
  if (!parts) {
    throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: String(text) });
  }
  return parts;
}

/** @type {(mark: string, part: string | undefined) => string} */
function marked(mark, part) {
  return part === undefined ? "" : mark + part;
}

class URL {
  #parts;
  #searchParams = new URLSearchParams();

  /**
   * @param {unknown} text
   * @param {unknown} [base]
   */
  constructor(text, base) {
    this.#parts = parseOrThrow(text, base);
    this.#refreshSearchParams();
  }

  /** @type {(text: unknown, base?: unknown) => URL | null} */
  static parse(text, base) {
    try {
      return new URL(text, base);
    } catch {
      return null;
    }
  }

  /** @type {(text: unknown, base?: unknown) => boolean} */
  static canParse(text, base) {
    return URL.parse(text, base) !== null;
  }

  #refreshSearchParams() {
    attach(this.#searchParams, this.search, (query) => {
      this.#parts.query = query || undefined;
    });
  }

  get href() {
    const { username, password, hostname, path, query, fragment } = this.#parts;
    const userinfo = username || password ? `${username}${marked(":", password || undefined)}@` : "";
    const authority = hostname === undefined ? "" : `//${userinfo}${this.host}`;
    return this.protocol + authority + path + marked("?", query) + marked("#", fragment);
  }

  set href(text) {
    this.#parts = parseOrThrow(text);
    this.#refreshSearchParams();
  }

  get origin() {
    const { scheme } = this.#parts;
    return syntax.isSpecial(scheme) && scheme !== "file" ? `${scheme}://${this.host}` : "null";
  }

  get protocol() {
    return `${this.#parts.scheme}:`;
  }

  set protocol(text) {
    const scheme = /^[a-z][a-z0-9+.-]*(?=:|$)/i.exec(text)?.[0].toLowerCase();
    if (scheme && syntax.isSpecial(scheme) === syntax.isSpecial(this.#parts.scheme)) {
      Object.assign(this.#parts, { scheme, port: syntax.normalPort(scheme, this.port) });
    }
  }

  get username() {
    return this.#parts.username;
  }

  set username(text) {
    this.#parts.username = this.hostname && syntax.normalUserinfo(String(text));
  }

  get password() {
    return this.#parts.password;
  }

  set password(text) {
    this.#parts.password = this.hostname && syntax.normalUserinfo(String(text));
  }

  get host() {
    return this.hostname + marked(":", this.port || undefined);
  }

  set host(text) {
    const [name] = String(text).split(/[/?#]/);
    const authority = syntax.parseAuthority(this.#parts.scheme, name);
    if (authority && !name.includes("@") && !syntax.hasOpaquePath(this.#parts)) {
      this.#parts.hostname = authority.hostname;
      this.#parts.port = /:\d+$/.test(name) ? authority.port : this.port;
    }
  }

  get hostname() {
    return this.#parts.hostname ?? "";
  }

  set hostname(text) {
    if (!/:\d*$/.test(text)) {
      this.host = text;
    }
  }

  get port() {
    return this.#parts.port;
  }

  set port(text) {
    if (text === "") {
      this.#parts.port = "";
    } else {
      this.host = `${this.hostname}:${parseInt(text, 10)}`;
    }
  }

  get pathname() {
    return this.#parts.path;
  }

  set pathname(text) {
    if (!syntax.hasOpaquePath(this.#parts)) {
      this.#parts.path = syntax.normalPath(this.#parts.scheme, String(text));
    }
  }

  get search() {
    return marked("?", this.#parts.query || undefined);
  }

  set search(text) {
    const query = String(text).replace(/^\?/, "");
    this.#parts.query = text === "" ? undefined : syntax.normalQuery(this.#parts.scheme, query);
    this.#refreshSearchParams();
  }

  get searchParams() {
    return this.#searchParams;
  }

  get hash() {
    return marked("#", this.#parts.fragment || undefined);
  }

  set hash(text) {
    this.#parts.fragment = text === "" ? undefined : syntax.normalFragment(String(text).replace(/^#/, ""));
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return this.href;
  }
}

module.exports = { URL, URLSearchParams };
