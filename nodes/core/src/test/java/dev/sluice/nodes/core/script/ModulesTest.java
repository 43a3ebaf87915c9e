package dev.sluice.nodes.core.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulesTest extends ScriptFixture {
  @Test
  void aModuleMayNeedFilesAndPackages() {
    project
        .put(
            "lib/prices.js",
            "\uFEFFconst {vat} = require('./rates.json');\r\nexports.gross = (net) => require('@shop/round')(net * vat);")
        .put("lib/rates.json", "{\"vat\": 1.19}")
        .put(
            "lib/node_modules/@shop/round/package.json",
            "{\"exports\": {\".\": {\"import\": \"./a.mjs\", \"require\": \"./dist/b.js\"}}}")
        .put("lib/node_modules/@shop/round/dist/b.js", "module.exports = Math.round;");
    assertThat(project.run(giving("lib.gross(10)", library("prices")))).isEqualTo(12L);
  }

  @Test
  void aDeployReadsAChangedModuleAgain() throws IOException {
    served.put("lib/rate.js", "module.exports = 1;");
    assertThat(runtime.between(giving("lib", library("rate"))).send("{}").next("out").payload())
        .isEqualTo(1L);
    served.put("lib/rate.js", "module.exports = 2;");
    Files.setLastModifiedTime(served.path("lib/rate.js"), FileTime.fromMillis(1000));
    assertThat(runtime.between(giving("lib", library("rate"))).send("{}").next("out").payload())
        .isEqualTo(2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"fs", "node:child_process", "../private.json", "linked.json"})
  void nothingOutsideLibIsAModule(String module) throws IOException {
    project.put("private.json", "1").put("lib/other.js", "");
    Files.createSymbolicLink(project.path("lib/linked.json"), project.path("private.json"));
    assertThat(project.failure(giving("lib", library(module))))
        .contains("There is no module \"" + module + "\"", "lib folder");
  }

  @Test
  void aPackageThatNeedsNodeJsIsNamed() {
    project.put("lib/disk.js", "require('fs');");
    assertThat(project.failure(giving("lib", library("disk"))))
        .contains("lib/disk.js needs the module \"fs\"");
  }

  @Test
  void anEsModuleIsRefusedWithTheRemedy() {
    project.put("lib/modern.js", "export const one = 1;");
    assertThat(project.failure(giving("lib", library("modern"))))
        .contains("lib/modern.js is an ES module", "--format=cjs");
  }

  @Test
  void anErrorInAModuleNamesItsLineAndTheCallers() {
    project.put("lib/check.js", "exports.run = () => {\n\n  throw new Error('no');\n};");
    assertThat(project.failure(giving("lib.run()", library("check"))))
        .contains("Error: no (line 1, in lib/check.js:3)");
  }

  @Test
  void aModuleCannotTakeTheNameOfSomethingElse() {
    assertThat(project.failure(function("return msg;", "libs: [{var: flow, module: util}]")))
        .contains("cannot be named \"flow\"");
  }
}
