// What follows from a node's options and their values, with no dialog open.

import { ExactNumber } from "./exact-numbers.js";

/** The rows of a list keep their identity while they are moved or edited, so that wires can follow them. */
export const rowIdentities = /** @type {WeakMap<object, string>} */ (new WeakMap());

/** @param {unknown} value */
export function isEmpty(value) {
  return value === undefined || value === null || value === "";
}

/**
 * @param {unknown} value
 * @returns {value is Values}
 */
export function isMapping(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

/**
 * One value stands for a list of one.
 *
 * @param {unknown} value
 * @returns {unknown[]}
 */
export function listOf(value) {
  return isEmpty(value) ? [] : [value].flat();
}

/** @param {Entry} entry */
export function holdsSteps(entry) {
  return entry.value.kind === "BODY" || entry.value.kind === "BRANCH";
}

/** @param {Entry} entry */
export function labelOf(entry) {
  const words = entry.key.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return entry.hints?.label || words[0].toUpperCase() + words.slice(1);
}

/**
 * Links lead into the manual, which the editor does not have.
 *
 * @param {string} markdown
 */
export function withoutLinks(markdown) {
  return markdown.replace(/ ?See \[[^\]]*\]\([^)]*\)\./g, "").replace(/\[([^\]]+)\]\((?!https?:)[^)]*\)/g, "$1");
}

/**
 * Whether an option counts, given the values of those beside it.
 *
 * @param {Entry} entry
 * @param {Entry[]} siblings
 * @param {Values} values
 * @returns {boolean}
 */
export function applies(entry, siblings, values) {
  const decider = siblings.find((sibling) => sibling.key === entry.when?.option);
  if (!entry.when || !decider) {
    return true;
  }
  return applies(decider, siblings, values) && entry.when.is.includes(decidingValue(decider, values));
}

/**
 * @param {Entry} decider
 * @param {Values} values
 */
function decidingValue(decider, values) {
  const value = isEmpty(values[decider.key]) ? decider.orElse : values[decider.key];
  if (!isEmpty(value)) {
    return String(value).toLowerCase();
  }
  const path = String(values[decider.hints?.orExtensionOf ?? ""] ?? "");
  const extension = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase())?.[1] ?? "";
  return decider.value.choices.includes(extension) ? extension : "";
}

/** @typedef {{identity: string, label: string}} Output */

/**
 * A node's outputs: its own, and then one for each option that holds steps.
 *
 * @param {NodeForm} form
 * @param {Values} values
 * @returns {Output[]}
 */
export function outputsOf(form, values) {
  const declared = form.outputs.map((label) => ({ identity: label, label }));
  const own = [...declared, ...form.options.flatMap((entry) => outputsOfValues(entry, form.options, values))];
  const nested = nestedOutputs(form.options, values, "", "");
  return [...(own.length > 0 ? own : [{ identity: "", label: nested.length > 0 ? "next" : "" }]), ...nested];
}

/**
 * @param {Entry} entry
 * @param {Entry[]} siblings
 * @param {Values} values
 */
function outputsOfValues(entry, siblings, values) {
  if (!entry.hints?.output || !applies(entry, siblings, values)) {
    return [];
  }
  return listOf(values[entry.key] ?? entry.orElse).map((value) => {
    const label = entry.value.kind === "LIST" ? String(value) : entry.key;
    return { identity: label, label };
  });
}

/**
 * @param {Entry[]} options
 * @param {Values} values
 * @param {string} owner the identity of the row that they stand in
 * @param {string} caption what that row is called
 * @returns {Output[]}
 */
function nestedOutputs(options, values, owner, caption) {
  return options.flatMap((entry) => {
    if (holdsSteps(entry)) {
      return [{ identity: `${owner}/${entry.key}`, label: caption || entry.key }];
    }
    const inner = (entry.value.members ?? entry.value).options;
    return listOf(values[entry.key])
      .filter(isMapping)
      .flatMap((row, index) => {
        const text = Object.values(row).find((value) => typeof value === "string");
        const identity = `${owner}/${entry.key}/${rowIdentities.get(row) ?? index}`;
        return nestedOutputs(inner, row, identity, text ?? `${entry.key} ${index + 1}`);
      });
  });
}
