// Shows the flows of the project's other files as locked tabs, which Deploy leaves out.

import { box, icon, make } from "./dom.js";
import { ask } from "./server.js";

/** Each file as the server gave it, and as text by which a change is noticed. */
const shown = /** @type {Map<string, {drawing: Drawing, text: string}>} */ (new Map());

/** The ids of all that is drawn. A copy of a drawn node gets a new id, and is the user's own. */
const drawn = /** @type {Map<string, Drawing>} */ (new Map());

const banner = box("sluice-banner");

/** @param {FlowItem} item */
function isDrawn(item) {
  return drawn.has(item.id) || drawn.has(item.z ?? "");
}

/** @param {Drawing} drawing */
function tabsOf(drawing) {
  return drawing.nodes.flatMap((item) => RED.nodes.workspace(item.id) ?? []);
}

/**
 * Gives a node what the editor expects of its type. One that belongs to no tab goes into the first.
 *
 * @param {FlowItem} item
 * @param {string | undefined} firstTab
 * @returns {FlowItem}
 */
function completed(item, firstTab) {
  if (item.type === "tab" || item.type === "subflow") {
    return { ...item, locked: false };
  }
  const definition = RED.nodes.getType(item.type);
  const defaults = Object.entries(definition?.defaults ?? {}).filter(([key]) => key !== "outputs" && key !== "name");
  const isUnknown = !definition && !/^(subflow:.*|group|junction)$/.test(item.type);
  return {
    ...structuredClone(Object.fromEntries(defaults.map(([key, { value }]) => [key, value]))),
    ...item,
    z: item.z || firstTab,
    // Deploy warns of unknown nodes unless they are disabled, and these are not the editor's to deploy.
    ...(isUnknown ? { type: "comment", name: `unknown: ${item.type}`, wires: [] } : {}),
  };
}

/** @param {Drawing} drawing */
function draw(drawing) {
  const firstTab = drawing.nodes.find((item) => item.type === "tab")?.id;
  if (!firstTab) {
    return;
  }
  const items = drawing.nodes.map((item) => completed($.extend(true, {}, item), firstTab));
  items.filter((item) => item.type === "tab").forEach((tab) => (tab.locked = true));
  items.forEach((item) => drawn.set(item.id, drawing));
  RED.nodes.import(items);
  for (const tab of tabsOf(drawing)) {
    // The server has judged them, and the banner says what it found.
    tab.locked = false;
    items.forEach(({ id, z }) => z === tab.id && Object.assign(RED.nodes.node(id) ?? {}, { valid: true }));
    tab.locked = true;
  }
}

/** @param {Drawing} drawing */
function erase(drawing) {
  const tabs = tabsOf(drawing);
  drawing.nodes.forEach((item) => drawn.delete(item.id));
  for (const tab of tabs) {
    tab.locked = false;
    RED.workspaces.remove(tab);
    RED.nodes.removeWorkspace(tab.id);
  }
  drawing.nodes.filter((item) => RED.nodes.subflow(item.id)).forEach((item) => RED.subflow.removeSubflow(item.id));
}

/** @param {Drawing[]} drawings */
function update(drawings) {
  const wasDirty = RED.nodes.dirty();
  const active = RED.workspaces.active();
  const texts = new Map(drawings.map((drawing) => [drawing.file, JSON.stringify(drawing)]));
  for (const [file, { drawing, text }] of shown) {
    if (texts.get(file) !== text) {
      erase(drawing);
      shown.delete(file);
    }
  }
  const added = drawings.filter((drawing) => !shown.has(drawing.file));
  for (const drawing of added) {
    draw(drawing);
    shown.set(drawing.file, { drawing, text: JSON.stringify(drawing) });
  }
  RED.nodes.dirty(wasDirty);
  if (added.length > 0) {
    if (RED.nodes.workspace(active)) {
      RED.workspaces.show(active);
    }
    RED.view.redraw(true);
    replayBadges();
  }
  updateBanner();
}

/** The server answers a subscription with the badges that are showing. */
function replayBadges() {
  const ignore = () => {};
  RED.comms.subscribe("status/#", ignore);
  RED.comms.unsubscribe("status/#", ignore);
}

function updateBanner() {
  const drawing = drawn.get(RED.workspaces.active());
  banner.hidden = !drawing;
  banner.replaceChildren(
    box("", icon("lock"), "Drawn from ", make("code", {}, drawing?.file ?? ""), ". Edit that file to change it."),
    ...(drawing?.problems ?? []).map((problem) => box("sluice-bad", problem)),
  );
}

/**
 * Opens the tab that the address names or, if the editor's own are empty, the first drawing.
 *
 * @param {string} hash
 */
function openFirstTab(hash) {
  const named = /^#flow\/([^/]+)/.exec(hash)?.[1] ?? "";
  const hasOwnNodes = RED.nodes.filterNodes({}).some((node) => !isDrawn(node));
  const first = hasOwnNodes ? undefined : [...drawn.keys()].find((id) => RED.nodes.workspace(id));
  const wanted = RED.nodes.workspace(named) ? named : first;
  if (wanted) {
    RED.workspaces.show(wanted);
  }
}

/** Keeps drawings out of what is deployed, and locked. */
function guard() {
  const createCompleteNodeSet = RED.nodes.createCompleteNodeSet;
  RED.nodes.createCompleteNodeSet = (options) => createCompleteNodeSet(options).filter((item) => !isDrawn(item));

  const edit = RED.editor.edit;
  RED.editor.edit = (node, ...rest) => (isDrawn(node) ? RED.sidebar.show("info") : edit(node, ...rest));

  RED.events.on("flows:change", (tab) => {
    queueMicrotask(() => {
      if (drawn.has(tab.id) && !tab.locked) {
        RED.history.pop();
        RED.notify('This flow lives in a file of its own. Edit that, or import what "sluice convert" makes of it.');
      }
    });
  });
}

export function showDrawings() {
  const hash = location.hash;
  let refreshed = Promise.resolve();
  // One after the other, so that an old answer never replaces a newer one.
  const refresh = () => (refreshed = refreshed.then(() => ask("drawings").then(update, () => {})));

  guard();
  RED.events.on("workspace:change", updateBanner);
  RED.events.on("workspace:clear", () => {
    // A merge, or its undoing, has emptied the editor and imports only its own flows again.
    shown.clear();
    drawn.clear();
    refresh();
  });
  RED.events.on("flows:loaded", async () => {
    document.getElementById("red-ui-workspace")?.append(banner);
    await refresh();
    openFirstTab(hash);
    RED.comms.subscribe("sluice/deployed", refresh);
    document.body.dataset.ready = "true";
  });
}
