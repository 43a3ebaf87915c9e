// Controls for single values.

import { announceChange, box, iconButton, make } from "./dom.js";
import { ExactNumber, parseExactly } from "./exact-numbers.js";
import { isEmpty, isMapping } from "./options.js";

const LITERALS = ["str", "num", "bool", "json"];

/** The forms in which each kind of value can be written. Any other kind is plain text. */
const FORMS = /** @type {Record<string, string[]>} */ ({
  TEXT: ["str", "jsonata"],
  PATH: ["str", "jsonata"],
  CONNECTION: ["str", "jsonata"],
  FLOW: ["str", "jsonata"],
  CONDITION: ["str", "jsonata"],
  EXPRESSION: [...LITERALS, "jsonata"],
  CUSTOM: LITERALS,
  ANY: LITERALS,
});

const EXAMPLES = /** @type {Record<string, string>} */ ({
  DURATION: "such as 2s, 5m or 1h",
  ZONE: "such as Europe/Berlin",
  CONDITION: "{{ … }} or a JSONPath",
});

/**
 * A value that was not touched stays as it was written, whatever a control would make of it.
 *
 * @param {unknown} original
 * @param {Control} control
 * @returns {Control}
 */
function keeping(original, control) {
  const untouched = JSON.stringify(control.read());
  return { ...control, read: () => (JSON.stringify(control.read()) === untouched ? original : control.read()) };
}

/** @param {unknown} orElse */
function placeholderFor(orElse) {
  return isEmpty(orElse) || typeof orElse === "object" ? "" : String(orElse);
}

/**
 * @param {string} kind
 * @param {unknown} value
 * @param {unknown} orElse
 * @returns {Control}
 */
export function textControl(kind, value, orElse) {
  const placeholder = placeholderFor(orElse) || (EXAMPLES[kind] ?? "");
  const hasLines = typeof value === "string" && value.includes("\n");
  if (kind in FORMS && !hasLines) {
    return keeping(value, typedControl(FORMS[kind], value, placeholder));
  }
  const properties = { value: String(value ?? ""), placeholder };
  const input = hasLines
    ? make("textarea", { ...properties, rows: 5 })
    : make("input", { ...properties, type: "text" });
  const read = () => {
    const isExactNumber = kind === "NUMBER" && String(Number(input.value)) === input.value;
    return isExactNumber ? Number(input.value) : input.value || undefined;
  };
  return keeping(value, { element: input, read });
}

/**
 * @param {unknown} value
 * @returns {[string, string]} its form and its text
 */
function spell(value) {
  if (isMapping(value) && typeof value.jsonata === "string") {
    return ["jsonata", value.jsonata];
  }
  if (isMapping(value) || Array.isArray(value)) {
    return ["json", JSON.stringify(value)];
  }
  const isNumber = typeof value === "number" || value instanceof ExactNumber;
  const form = isNumber ? "num" : typeof value === "boolean" ? "bool" : "str";
  return [form, String(value ?? "")];
}

/**
 * @param {string} form
 * @param {string} text
 */
function understand(form, text) {
  if (form === "jsonata") {
    return { jsonata: text };
  }
  try {
    return form === "str" ? text : parseExactly(text);
  } catch {
    // What was typed is kept, for the server to say what is wrong with it.
    return text;
  }
}

/**
 * @param {string} text
 * @param {number} indent
 */
function respaced(text, indent) {
  try {
    return JSON.stringify(parseExactly(text), null, indent);
  } catch {
    return text;
  }
}

/** In place of Node-RED's own, whose larger editor rounds numbers. */
const JSON_FORM = {
  value: "json",
  label: "JSON",
  icon: "red/images/typedInput/json.svg",
  /** @param {string} text */
  validate: (text) => RED.utils.validateTypedProperty(text, "json"),
  /** @this {{value(text?: string): string}} */
  expand() {
    RED.editor.editText({
      title: "JSON",
      mode: "json",
      value: respaced(this.value(), 2),
      complete: (/** @type {string} */ text) => this.value(respaced(text, 0)),
    });
  },
};

/**
 * Node-RED's input with a choice of forms.
 *
 * @param {string[]} forms
 * @param {unknown} value
 * @param {string} placeholder
 * @returns {Control}
 */
function typedControl(forms, value, placeholder) {
  const input = make("input", { type: "text", placeholder });
  const element = box("sluice-typed", input);
  const [form, text] = spell(value);
  const types = forms.map((each) => (each === "json" ? JSON_FORM : each));
  const typed = $(input).typedInput({ types, default: forms.includes(form) ? form : forms[0] });
  typed.typedInput("value", text);
  typed.on("change", () => announceChange(element));
  return {
    element,
    read: () =>
      typed.typedInput("value") ? understand(typed.typedInput("type"), typed.typedInput("value")) : undefined,
    write: (written) => typed.typedInput("value", written),
  };
}

/**
 * @param {unknown} value
 * @param {unknown} orElse
 * @returns {Control}
 */
export function switchControl(value, orElse) {
  const checked = String(isEmpty(value) ? orElse : value).toLowerCase() === "true";
  const input = make("input", { type: "checkbox", className: "sluice-switch", checked });
  return keeping(value, { element: input, read: () => input.checked });
}

/**
 * @param {string[]} choices
 * @param {unknown} value
 * @param {unknown} orElse
 * @returns {Control}
 */
export function choiceControl(choices, value, orElse) {
  const written = String((isEmpty(value) ? orElse : value) ?? "");
  const chosen = choices.find((choice) => choice === written.toLowerCase().replace(/[_ ]/g, "-")) ?? written;
  const offered = new Set([...(isEmpty(orElse) ? [""] : []), ...choices, chosen]);
  const select = make("select", {}, ...[...offered].map((choice) => new Option(choice, choice)));
  select.value = chosen;
  return keeping(value, { element: select, read: () => select.value || undefined });
}

/**
 * Picks a name from a list that the server gives. Anything else can be typed.
 *
 * @param {Promise<string[]>} names
 * @param {string} kind
 * @param {unknown} value
 * @returns {Control}
 */
export function pickerControl(names, kind, value) {
  const text = textControl(kind, value, null);
  const other = new Option("Type a value or an expression…");
  const select = make("select");
  const toList = iconButton("list", "Pick from the list", () => showList(true));
  const element = box("sluice-line", select, text.element, toList);

  /** @param {boolean} listed */
  function showList(listed) {
    select.hidden = !listed;
    text.element.hidden = toList.hidden = listed;
    select.value = String(text.read() ?? "");
  }

  /** @param {string} name */
  function write(name) {
    text.write?.(name);
    if (![...select.options].some((option) => option.value === name)) {
      other.before(new Option(name, name));
    }
    showList(true);
    announceChange(element);
  }

  select.onchange = () => (other.selected ? showList(false) : write(select.value));
  showList(false);
  names.then((all) => {
    select.replaceChildren(new Option("", ""), ...all.map((name) => new Option(name, name)), other);
    showList(all.length > 0 && (isEmpty(text.read()) || all.includes(String(text.read()))));
    toList.disabled = all.length === 0;
  });
  return { element, read: text.read, write };
}

/**
 * @param {string} language
 * @param {unknown} value
 * @param {Dialog} dialog
 * @returns {Control}
 */
export function codeControl(language, value, dialog) {
  const isStructure = typeof value === "object" && value !== null;
  const element = box(`sluice-code sluice-${language} node-text-editor`);
  const text = isStructure ? JSON.stringify(value, null, 2) : String(value ?? "");
  /** @type {CodeEditor | undefined} */
  let editor;
  // The code editor measures its element, which is in the page only once the dialog is built.
  queueMicrotask(() => {
    editor = RED.editor.createEditor({
      element,
      mode: `ace/mode/${language}`,
      value: text,
      stateId: false,
      focus: false,
      options: { minimap: { enabled: false }, wordWrap: "on", lineNumbersMinChars: 2, folding: false },
    });
    editor.on("change", () => announceChange(element));
    dialog.codeEditors.push(editor);
  });
  // Double braces in quotes keep their type in a mapping but not in text, so a mapping stays one.
  const read = () => {
    const typed = editor?.getValue() ?? text;
    return typed.trim() === "" ? undefined : understand(isStructure ? "json" : "str", typed);
  };
  return keeping(value, { element, read, wide: true });
}
