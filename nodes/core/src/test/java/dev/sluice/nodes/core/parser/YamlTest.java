package dev.sluice.nodes.core.parser;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.nodes.core.FlowFixture;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class YamlTest extends FlowFixture {

  @Test
  void readsAnchorsMergesAndScalars() {
    assertThat(project.runOn("x: &a {k: 0x1f}\ny: {<<: *a, z: [yes, ~, '1']}", "yaml:"))
        .isEqualTo(yaml("{x: {k: 31}, y: {k: 31, z: ['yes', null, '1']}}"));
  }

  @Test
  void writesBlocks() {
    assertThat(project.runOn(yaml("{a: [1, {b: '2'}], c: \"x\\ny\\n\", d: []}"), "yaml:"))
        .isEqualTo("a:\n  - 1\n  - b: '2'\nc: |\n  x\n  y\nd: []\n");
  }

  @Test
  void readsEachTextThatItWrote() {
    Random random = new Random(11);
    List<String> pieces =
        List.of(
            "a", " ", "\n", ": ", "#", "-", "'", "\"", "1", "null", "\t", "é", "word ".repeat(20));
    List<String> texts =
        Stream.generate(() -> random.ints(random.nextInt(5), 0, pieces.size()))
            .map(picks -> picks.mapToObj(pieces::get).collect(Collectors.joining()))
            .limit(2000)
            .toList();
    assertThat(project.runOn(texts, "yaml:", "yaml:")).isEqualTo(texts);
  }

  @Test
  void refusesAKeyThatComesTwice() {
    assertThatThrownBy(() -> project.runOn("a: 1\na: 2", "yaml:")).hasMessageContaining("line 2");
  }
}
