package dev.sluice.nodes.core.sequence;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.sluice.api.Message;
import dev.sluice.nodes.core.FlowFixture;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SplitTest extends FlowFixture {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 1023, 1024, 1025, 5000})
  void joinUndoesItAtEverySize(int size) {
    for (String split : List.of("split:", "split: {arraySplt: 7}")) {
      assertThat(project.runOn(objects(size), split, "join:")).isEqualTo(objects(size));
      assertThat(project.runOn(objects(size), AS_ROWS, split, "join:")).isEqualTo(objects(size));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"splt: ab", "spltType: len, splt: 3", "spltType: bin, splt: [195, 164]"})
  void joinUndoesItForTextAndBytes(String options) {
    for (String text : List.of("", "x", "abxäyababäz", "äab€")) {
      String[] steps = {"split: {" + options + "}", "join:"};
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      assertThat(project.runOn(text, steps)).isEqualTo(text);
      assertThat(project.runOn(bytes, steps)).isEqualTo(bytes);
    }
  }

  @Test
  void aBufferThatEndsInItsSeparatorCanBeJoined() {
    assertThat(project.runOn(new byte[] {1, 10, 2, 10}, "split:", "join:"))
        .isEqualTo(new byte[] {1, 10, 2});
  }

  @Test
  void sequencesNest() {
    List<Object> nested = List.of(numbers(3000), "a\nb", Map.of("k", 1L), numbers(1500));
    assertThat(project.runOn(nested, "split:", "split:", "join:", "join:")).isEqualTo(nested);
  }

  @Test
  void onlyTheLastRowKnowsTheCount() {
    runtime.between(AS_ROWS, "split:").send("{payload: [{n: 1}, {n: 2}]}");
    assertThat(Parts.in(runtime.next("out")).fields()).doesNotContainKey("count");
    assertThat(Parts.in(runtime.next("out")).fields())
        .contains(entry("index", 1L), entry("count", 2L));
  }

  @Test
  void noRowsSendNothing() {
    assertThat(project.runOn(List.of(), AS_ROWS, "split:", "throw: {message: reached}")).isNull();
  }

  @Test
  void thePartsOfTwoMessagesKeepTheirOrder() {
    String[] steps = {"split:", AS_ROWS, "split:", "join: {mode: custom, build: array}"};
    List<Object> expected = new ArrayList<>(objects(3000));
    expected.addAll(objects(2));
    assertThat(project.runOn(List.of(objects(3000), objects(2)), steps)).isEqualTo(expected);
  }

  @Test
  void thePartsOfTwoRunsKeepTheirOrder() {
    runtime.between("split:", "block: {steps: [{log: {message: x, level: debug}}]}");
    send("{payload: " + numbers(6000) + "}", "{payload: [last]}");
    assertThat(runtime.payloads("out", 6000)).isEqualTo(numbers(6000));
    expect("[last]");
  }

  @Test
  void partsAreCopies() {
    List<Object> original = objects(2);
    List<?> joined = (List<?>) project.runOn(original, "split:", "join:");
    assertThat(joined.get(0)).isEqualTo(original.get(0)).isNotSameAs(original.get(0));
  }

  @Test
  void anObjectsKeysGoWhereAsked() {
    runtime.between("split: {property: data.all, addname: meta.key}");
    send("{data: {all: {a: 1}, other: 2}}");
    Message part = runtime.next("out");
    assertThat(part.get("data")).isEqualTo(yaml("{all: 1, other: 2}"));
    assertThat(part.get("meta")).isEqualTo(yaml("{key: a}"));
  }

  @Test
  void aStreamFindsASeparatorThatSpansMessages() {
    runtime.between("split: {splt: '<>', stream: true}");
    send("{payload: 'a<'}", "{payload: '>b'}", "{payload: c}", "{payload: '<>d'}");
    expect("[a, bc]");
  }

  @Test
  void theEndOfAStreamIsSentWhenNoMoreCanCome() {
    assertThat(
            project.runOn(
                List.of("a,b", "c,d"),
                "split:",
                "split: {splt: ',', stream: true}",
                "join: {mode: custom, build: array}"))
        .isEqualTo(List.of("a", "bc", "d"));
  }

  @Test
  void wrongOptionsAndValuesAreNamed() {
    assertThat(project.failure("split: {spltType: len, splt: x}")).contains("length of 1 or more");
    assertThat(project.failure("split: {spltType: bin, splt: '[1'}")).contains("array of bytes");
    assertThat(project.failure("split:")).contains("Cannot split msg.payload, as it is null");
  }
}
