import { explainRefusedDeploys } from "./deploy.js";
import { showDrawings } from "./drawings.js";
import { canKeepLongNumbers, keepLongNumbersOfNodes } from "./exact-numbers.js";
import { registerTypes } from "./node-types.js";
import { addOperationsTab } from "./operations.js";
import { translateReservedKeys } from "./reserved-keys.js";

/** The stock editor would load its 3 MB diagram library at each start, whether a note has a diagram or not. */
function loadDiagramsOnDemand() {
  const render = RED.editor.mermaid.render;
  RED.editor.mermaid.render = async (...where) => (document.querySelector(".mermaid") ? render(...where) : undefined);
}

function start() {
  // The server's list of dialogs ends in a call of this.
  Object.assign(window, { Sluice: { registerTypes } });

  loadDiagramsOnDemand();
  keepLongNumbersOfNodes();
  translateReservedKeys();
  explainRefusedDeploys();
  showDrawings();
  addOperationsTab();
  RED.init({ apiRootUrl: "" });
}

if (canKeepLongNumbers()) {
  start();
} else {
  document.body.textContent =
    "This browser would round the long numbers in your flows. Use Chrome 114, Firefox 135, Safari 18.4 or later.";
}
