import { explainRefusedDeploys } from "./deploy.js";
import { showDrawings } from "./drawings.js";
import { keepLongNumbersOfNodes } from "./exact-numbers.js";
import { registerTypes } from "./node-types.js";
import { addOperationsTab } from "./operations.js";
import { translateReservedKeys } from "./reserved-keys.js";

/** The stock editor would load its 3 MB diagram library at each start, whether a note has a diagram or not. */
function loadDiagramsOnDemand() {
  const render = RED.editor.mermaid.render;
  RED.editor.mermaid.render = async (...where) => (document.querySelector(".mermaid") ? render(...where) : undefined);
}

// The server's list of dialogs ends in a call of this.
Object.assign(window, { Sluice: { registerTypes } });

loadDiagramsOnDemand();
keepLongNumbersOfNodes();
translateReservedKeys();
explainRefusedDeploys();
showDrawings();
addOperationsTab();
RED.init({ apiRootUrl: "" });
