// The Java functions that Host.java gives to our own JavaScript.

declare const kind: unique symbol;

/** A Java object that JavaScript can only hand back. */
type Opaque<Name> = { readonly [kind]: Name };

export type Script = Opaque<"Script">;
export type Invocation = Opaque<"Invocation">;
export type Settling = Opaque<"Settling">;
export type Jsonata = Opaque<"Jsonata">;
export type Level = "DEBUG" | "INFO" | "WARN" | "ERROR";
export type ContextLevel = "NODE" | "FLOW" | "GLOBAL";

/** An array stands for a path into the message, whose value is the key. */
export type PathKey = string | number | PathKey[];

/** Undefined means the node whose code is running. */
type Whose = Script | undefined;
type Bytes = InstanceType<typeof import("./buffer").Buffer>;

export function send(
  script: Script,
  invocation: Invocation | undefined,
  messages: unknown,
  id: unknown,
  cloneFirst: boolean,
): void;
export function done(invocation: Invocation): void;
export function fail(invocation: Invocation, error: unknown): void;
export function fulfil(waiting: Settling, value: unknown): void;
export function reject(waiting: Settling, reason: unknown): void;
export function report(script: Script, error: unknown, msg: object): void;
export function linkCall(
  script: Script,
  target: string,
  msg: object,
  timeout: number,
  onAnswer: (answer: object) => void,
  onTimeout: () => void,
): void;

export function log(script: Whose, level: Level, text: string): void;
export function status(script: Script, status: unknown): void;
export function environment(script: Whose, name: string): unknown;
export function setTimer(callback: () => unknown, delay: number, repeats: boolean): number;
export function clearTimer(id: number): void;
export function frozenTime(): number | null;

export function contextGet(script: Whose, level: ContextLevel, store: string | undefined, key: string): unknown;
export function contextSet(
  script: Whose,
  level: ContextLevel,
  store: string | undefined,
  key: string,
  value: unknown,
): void;
export function contextKeys(script: Whose, level: ContextLevel, store: string | undefined): string[];

export function cloneMessage<T>(msg: T): T;
export function newId(): string;
export function pathKeys(path: string): PathKey[];
export function evaluateProperty(value: unknown, type: string, msg: unknown): unknown;
export function compileJsonata(source: string): Jsonata;
export function evaluateJsonata(expression: Jsonata, input: unknown, variables: object): unknown;

export function setBufferPrototype(prototype: object): void;
export function encode(text: string, encoding: string): Uint8Array<ArrayBuffer>;
export function decode(bytes: Uint8Array, encoding: string): string;
export function isEncoding(name: string): boolean;
export function digest(algorithm: string, data: Uint8Array): Bytes;
export function hmac(algorithm: string, key: Uint8Array, data: Uint8Array): Bytes;
export function randomBytes(count: number): Bytes;
export function randomUuid(): string;

/** Null if it is no valid name. */
export function asciiHost(name: string): string | null;

/** Files and folders are named by their paths from the project's lib folder. */
export function findModule(request: string, folder: string): string | null;
export function readModule(file: string): string;
export function forgetChangedModules(): boolean;
export function evaluate(name: string, code: string): unknown;
