package dev.sluice.cli;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.server.access.Role;
import dev.sluice.testing.browser.TestBrowser;
import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class EditorTest extends EditorTestBase {
  @Test
  void logsInAndBuildsAFlowByDragging() {
    server = new ServedProject(home);
    server.accounts().users().add("ada", Role.ADMIN, "a long password");
    EditorTab editor = new EditorTab(browser.open(server.url())).logIn("ada", "a long password");

    Locator inject = editor.drop("inject", 340, 140);
    Locator query = editor.drop("query", 560, 140);
    Locator debug = editor.drop("debug", 760, 140);
    editor.wire(inject, 0, query);
    editor.wire(query, 0, debug);
    editor.open(query);
    editor.field("connection").locator("select").selectOption("temp");
    editor.code(editor.field("sql"), "select '<b>bold</b>' as word");
    editor.done();
    editor.deploy();
    editor.press(inject);

    assertThat(editor.debugMessages()).containsText("array[1]");
    editor.debugMessages().locator(".red-ui-debug-msg-object-handle").first().click();
    assertThat(editor.debugMessages()).containsText("object");
    editor.debugMessages().locator(".red-ui-debug-msg-object-handle").nth(1).click();
    assertThat(editor.debugMessages()).containsText("<b>bold</b>");
    TestBrowser.screenshot(editor.page(), "dragged");
  }

  @Test
  void aDeployKeepsWhatJavaScriptOrNodeRedsDialogsWouldLose() {
    ownNodes(
        "{id: make, type: json-generator, json: {name: a, '2027': 9007199254740993, '2026': 1.10}, wires: [[]]}",
        "{id: run, type: exec, command: echo, addpay: '', useSpawn: 'false', args: [one, '{{ message.name }}'], wires: [[], [], []]}",
        "{id: feed, type: websocket in, path: /ws/feed, wires: [[]]}");
    EditorTab editor = openEditor();

    editor.open(editor.node("run"));
    assertThat(editor.field("args")).isVisible();
    editor.done();
    editor.open(editor.node("feed"));
    editor.input("path").fill("/ws/news");
    editor.done();
    editor.deploy();

    assertThat(Json.write(saved("make").get("json")))
        .isEqualTo("{\"name\":\"a\",\"2027\":9007199254740993,\"2026\":1.10}");
    assertThat(saved("run")).containsEntry("args", List.of("one", "{{ message.name }}"));
    assertThat(saved("feed")).containsEntry("path", "/ws/news");
  }

  @Test
  void longNumbersKeepTheirDigitsInDialogsAndCopies() {
    ownNodes(
        "{id: make, type: json-generator, json: {id: 9007199254740993}, wires: [[]]}",
        "{id: entry, type: flow-in, y: 200, parameters: {id: 9007199254740993, rates: [0.12345678901234567891]}, wires: [[]]}");
    EditorTab editor = openEditor();

    editor.open(editor.node("make"));
    assertThat(editor.field("json")).containsText("9007199254740993");
    editor.done();
    editor.node("make").locator("rect.red-ui-flow-node").click();
    editor.page().evaluate("RED.actions.invoke('core:copy-selection-to-internal-clipboard')");
    editor.page().evaluate("RED.actions.invoke('core:paste-from-internal-clipboard')");
    String copy = (String) editor.page().evaluate("RED.view.selection().nodes[0].id");
    editor.page().mouse().click(700, 500);

    editor.open(editor.node("entry"));
    Locator values = editor.field("parameters").locator(".red-ui-typedInput-input");
    assertThat(values.first()).hasValue("9007199254740993");
    values.first().fill("9007199254740992");
    editor.field("parameters").locator(".red-ui-typedInput-option-expand:visible").click();
    Locator larger = editor.page().locator(".red-ui-tray").last();
    assertThat(larger.locator(".monaco-editor").first()).containsText("0.12345678901234567891");
    editor.code(larger, "0.12345678901234567892");
    larger.locator("#node-dialog-ok").click();
    assertThat(editor.page().locator(".red-ui-tray")).hasCount(1);
    editor.done();
    editor.deploy();

    assertThat(Json.write(saved(copy).get("json"))).isEqualTo("{\"id\":9007199254740993}");
    assertThat(Json.write(saved("entry").get("parameters")))
        .isEqualTo("{\"id\":9007199254740992,\"rates\":0.12345678901234567892}");
  }

  @Test
  void aDrawnNodeHasItsLongNumbers() {
    project.flow("drawn", "json-generator: {json: {id: 9007199254740993}}");
    EditorTab editor = openEditor();

    editor.showTab("drawn");
    editor.nodeLabelled("json-generator").locator("rect.red-ui-flow-node").click();
    String export = "JSON.stringify(RED.nodes.createExportableNodeSet(RED.view.selection().nodes))";
    assertThat((String) editor.page().evaluate(export)).contains("9007199254740993");
  }

  @Test
  void aBrowserThatWouldRoundNumbersGetsNoEditor() {
    Page page = openEditor().page();
    page.addInitScript("delete JSON.rawJSON");
    page.reload();

    assertThat(page.locator("body")).containsText("Use Chrome 114");
  }

  @Test
  void aBadgeTurnsFromYellowToGreen() {
    project.flow("load", "log: {message: loaded}");
    ownNodes(
        "{id: go, type: inject, props: [], repeat: '', crontab: '', wires: [[check]]}",
        "{id: check, type: check-dataflow-status, x: 460, wires: [[]]}");
    EditorTab editor = openEditor();

    editor.open(editor.node("check"));
    assertThat(editor.field("status")).isHidden();
    editor.field("dataflow").locator("select").selectOption("load");
    editor.field("wait").locator("select").selectOption("interval");
    editor.field("status").locator("button").click();
    editor.field("status").locator("select").selectOption("finished");
    editor.input("timeout").fill("5m");
    TestBrowser.screenshot(editor.page(), "check-dataflow-status");
    editor.done();
    editor.deploy();
    editor.press(editor.node("go"));

    Locator badge = editor.node("check").locator(".red-ui-flow-node-status");
    assertThat(badge).hasClass(Pattern.compile("yellow"));
    server.post("/flows/load/start", "{}");
    assertThat(badge).hasClass(Pattern.compile("green"));
    assertThat(saved("check"))
        .containsEntry("status", List.of("finished"))
        .containsEntry("outputs", 2L);

    editor.page().reload();
    editor.ready().open(editor.node("check"));
    assertThat(editor.field("status").locator("select")).hasValue("finished");
    assertThat(badge).hasClass(Pattern.compile("green"));
  }

  @Test
  void aRefusedDeploySaysWhyAndChangesNothing() {
    ownNodes(
        "{id: go, type: inject, props: [], repeat: '', crontab: '', wires: [[say]]}",
        "{id: say, type: log, name: <i>note</i>, message: hello, wires: [[]]}");
    String before = project.text("flows.json");
    EditorTab editor = openEditor();

    editor.open(editor.node("say"));
    editor.input("message").fill("{{ NOPE() }}");
    assertThat(editor.page().locator(".sluice-problems")).containsText("NOPE");
    editor.done();
    editor.pressDeploy();

    assertThat(editor.notifications()).containsText("Nothing was deployed");
    assertThat(editor.notifications()).containsText("Orders › <i>note</i>: message: ");
    TestBrowser.screenshot(editor.page(), "refused");
    assertThat(project.text("flows.json")).isEqualTo(before);

    editor.button("Deploy anyway").click();
    editor.awaitDeploy();
    editor.press(editor.node("go"));
    assertThat(editor.debugMessages().filter(new Locator.FilterOptions().setHasText("NOPE")).last())
        .containsText("<i>note</i>");
  }

  @Test
  void mergesAnEditThatWasMadeMeanwhile() {
    project.flow("load", "log: {message: loaded}");
    ownNodes("{id: say, type: log, name: before, wires: [[]]}");
    EditorTab editor = openEditor();
    editor.drop("debug", 500, 200);
    editor.deploy();
    String added = editor.drop("comment", 500, 300).getAttribute("id");

    project.put("flows.json", project.text("flows.json").replace("before", "by hand"));
    assertThat(editor.notifications()).containsText("have been updated");
    editor.pressDeploy();
    editor.page().locator("#red-ui-deploy-dialog-confirm-deploy-merge:not(.disabled)").click();
    assertThat(editor.node("say")).containsText("by hand");
    editor.deploy();

    assertThat(saved("say")).containsEntry("name", "by hand");
    assertThat(saved(added)).containsEntry("type", "comment");
    assertThat(editor.page().locator("#red-ui-workspace-tabs li"))
        .hasText(new String[] {"Orders", "load"});
  }

  @Test
  void aFunctionHasItsSetupTabAndItsContext() {
    ownNodes(
        "{id: go, type: inject, props: [], repeat: '', crontab: '', wires: [[count]]}",
        "{id: count, type: function, outputs: 1, func: \"flow.set('name', sqlstring.escape('Ada')); node.warn('counted'); return msg\", wires: [[out]]}",
        "{id: out, type: debug, active: false, tosidebar: true, complete: _msgid, x: 560, wires: []}");
    EditorTab editor = openEditor();

    editor.open(editor.node("count"));
    editor.page().locator("#red-ui-tab-func-tab-config").click();
    editor.page().locator("#func-tab-config .red-ui-editableList-addButton").click();
    editor
        .page()
        .locator("#node-input-libs-container .red-ui-typedInput-input:visible")
        .fill("sqlstring");
    editor.page().keyboard().press("Tab");
    editor.done();
    editor.deploy();
    editor.press(editor.node("out"));
    assertThat(editor.notifications()).containsText("activated");
    editor.press(editor.node("go"));

    assertThat(editor.debugMessages()).containsText(new String[] {"counted", "_msgid"});
    editor.page().evaluate("RED.actions.invoke('core:show-context-tab')");
    editor.page().locator("button:visible:has(.fa-refresh)").nth(1).click();
    assertThat(editor.page().locator("#red-ui-main-container")).containsText("'Ada'");
  }

  @Test
  void importsAndExportsNodes() {
    EditorTab editor = openEditor();
    String nodes =
        Json.write(
            TestProject.yaml(
                "[{id: a, type: check-dataflow-status, wait: interval, status: FINISHED, x: 9, y: 9, wires: [[]]}]"));

    editor.page().keyboard().press("Control+I");
    editor.page().locator("#red-ui-clipboard-dialog-import-text").fill(nodes);
    editor.page().keyboard().press("End");
    editor.page().locator("#red-ui-clipboard-dialog-ok").click();
    editor.page().mouse().click(700, 400);
    editor.page().keyboard().press("Control+E");

    assertThat(editor.page().locator("#red-ui-clipboard-dialog-export-text"))
        .hasValue(Pattern.compile("\"status\": ?\"FINISHED\""));
  }

  @Test
  void drawsYamlFlowsLockedAndFollowsTheirFiles() throws IOException {
    copyExample("dataflows");
    project.flow(
        "ticks",
        "inject: {repeat: 0.2}",
        "debug: {tostatus: true, statusType: counter, tosidebar: false}");
    String nightly = project.text("flows/nightly.yaml");
    EditorTab editor = openEditor();

    editor.showTab("nightly");
    assertThat(editor.page().locator(".sluice-banner")).containsText("flows/nightly.yaml");
    editor.nodeLabelled("check-dataflow-status").locator("rect.red-ui-flow-node").dblclick();
    assertThat(editor.page().locator(".red-ui-sidebar-info pre")).containsText("wait: interval");
    TestBrowser.screenshot(editor.page(), "drawn");
    editor.showTab("ticks");
    assertThat(editor.page().locator(".red-ui-flow-node-status-label:visible"))
        .hasText(Pattern.compile("\\d+"));
    editor.page().evaluate("RED.actions.invoke('core:unlock-flow')");
    assertThat(editor.notifications()).containsText("a file of its own");

    project.flow("ticks", "log: {name: changed}");
    assertThat(editor.nodeLabelled("changed")).isVisible();
    assertThat(editor.page().locator("#red-ui-header-button-deploy"))
        .hasClass(Pattern.compile("disabled"));

    editor.showTab("Flow 1");
    editor.drop("comment", 500, 300);
    editor.deploy();
    assertThat(Values.elements(Json.parse(project.text("flows.json")))).hasSize(2);
    assertThat(project.text("flows/nightly.yaml")).isEqualTo(nightly);
  }

  @Test
  void showsTheDebugMessagesOfAYamlFlowWhateverItsName() {
    project.put(
        "flows/in.yaml",
        "{name: Orders in/out, steps: [inject: {repeat: 0.5}, {debug: {}, name: first}]}");
    project.put(
        "flows/load.yaml", "steps: [inject: {repeat: 0.5}, {debug: {}, id: load, name: second}]");
    EditorTab editor = openEditor();

    assertThat(editor.debugMessages().getByText("first").first()).isVisible();
    assertThat(editor.debugMessages().getByText("second").first()).isVisible();
  }
}
