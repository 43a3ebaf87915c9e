package dev.sluice.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.WaitForSelectorState;

/** The editor in a browser, worked with mouse and keyboard. */
record EditorTab(Page page) {
  EditorTab logIn(String user, String password) {
    page.locator("#node-dialog-login-username").fill(user);
    page.locator("#node-dialog-login-password").fill(password);
    page.locator("#node-dialog-login-submit").click();
    return ready();
  }

  EditorTab ready() {
    Locator.WaitForOptions attached =
        new Locator.WaitForOptions().setState(WaitForSelectorState.ATTACHED);
    page.locator("body[data-ready]").waitFor(attached);
    // Node-RED fills its help index later, in slices, and throws if asked for an entry meanwhile.
    page.locator(".red-ui-sidebar-help-toc").getByText("write-table").waitFor(attached);
    return this;
  }

  Locator node(String id) {
    return page.locator("g.red-ui-flow-node-group[id='" + id + "']");
  }

  Locator nodeLabelled(String text) {
    return page.locator("g.red-ui-flow-node-group")
        .filter(new Locator.FilterOptions().setHasText(text));
  }

  /** Drags a type from the palette to a place on the canvas. */
  Locator drop(String type, int x, int y) {
    Locator entry = page.locator(".red-ui-palette-node[data-palette-type='" + type + "']");
    entry.scrollIntoViewIfNeeded();
    BoundingBox canvas = page.locator("#red-ui-workspace-chart").boundingBox();
    drag(entry, canvas.x + x, canvas.y + y);
    return node((String) page.evaluate("RED.view.selection().nodes[0].id"));
  }

  void wire(Locator from, int output, Locator to) {
    BoundingBox input = to.locator(".red-ui-flow-port-input .red-ui-flow-port").boundingBox();
    drag(
        from.locator(".red-ui-flow-port-output .red-ui-flow-port").nth(output),
        input.x + input.width / 2,
        input.y + input.height / 2);
  }

  private void drag(Locator source, double x, double y) {
    source.hover();
    page.mouse().down();
    page.mouse().move(x, y, new Mouse.MoveOptions().setSteps(4));
    page.mouse().up();
  }

  void open(Locator node) {
    node.locator("rect.red-ui-flow-node").dblclick();
    assertThat(page.locator("#node-dialog-ok")).isVisible();
  }

  /** The row of an option in the open dialog. */
  Locator field(String option) {
    return page.locator("[data-option='" + option + "']");
  }

  Locator input(String option) {
    return field(option).locator("input:visible");
  }

  /** Replaces the text of a code editor. */
  void code(Locator around, String text) {
    around.locator(".monaco-editor").first().click();
    page.keyboard().press("Control+A");
    page.keyboard().insertText(text);
  }

  Locator button(String text) {
    return page.locator("button:visible")
        .filter(new Locator.FilterOptions().setHasText(text))
        .last();
  }

  void done() {
    page.locator("#node-dialog-ok").click();
    assertThat(page.locator(".red-ui-tray")).hasCount(0);
  }

  void pressDeploy() {
    assertThat(page.locator("#red-ui-header-shade")).isHidden();
    page.locator("#red-ui-header-button-deploy").click();
  }

  void deploy() {
    pressDeploy();
    awaitDeploy();
  }

  void awaitDeploy() {
    page.waitForFunction("!RED.nodes.dirty()");
    assertThat(
            page.locator(
                "#red-ui-full-shade:visible, #red-ui-editor-shade:visible, #red-ui-header-shade:visible"))
        .hasCount(0);
  }

  /** Presses the button of an inject or debug node. */
  void press(Locator node) {
    node.locator(".red-ui-flow-node-button-button")
        .click(new Locator.ClickOptions().setForce(true));
  }

  Locator debugMessages() {
    return page.locator(".red-ui-debug-msg");
  }

  Locator notifications() {
    return page.locator("#red-ui-notifications");
  }

  void showTab(String label) {
    page.locator("#red-ui-workspace-tabs li")
        .filter(new Locator.FilterOptions().setHasText(label))
        .click();
  }
}
