package dev.sluice.nodes.core.sequence;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.nodes.core.FlowFixture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SortTest extends FlowFixture {
  @Test
  void textIsNumbersOnlyIfAskedOrAmongNumbers() {
    assertThat(project.runOn(yaml("['9', '10', null]"), "sort:"))
        .isEqualTo(yaml("['10', '9', null]"));
    assertThat(project.runOn(yaml("['10', '9']"), "sort: {as_num: true}"))
        .isEqualTo(yaml("['9', '10']"));
    assertThat(project.runOn(yaml("[x, '10', 9.5]"), "sort:")).isEqualTo(yaml("[9.5, '10', x]"));
  }

  @Test
  void equalKeysKeepTheirOrderAndMissingOnesComeLast() {
    assertThat(
            project.runOn(
                yaml("[{id: a}, {id: b, k: 1}, {id: c, k: 2}, {id: d, k: 1}]"),
                "sort: {msgKeyType: jsonata, msgKey: k, order: descending}"))
        .isEqualTo(yaml("[{id: c, k: 2}, {id: b, k: 1}, {id: d, k: 1}, {id: a}]"));
  }

  @Test
  void sortsStreamedRows() {
    List<Object> reversed = objects(2500);
    Collections.reverse(reversed);
    String sort = "sort: {targetType: seq, seqKey: payload.n}";
    assertThat(project.runOn(reversed, AS_ROWS, "split:", sort, "join:")).isEqualTo(objects(2500));
  }

  @Test
  void whatCannotBeSortedIsAnError() {
    assertThat(project.failure("sort:")).contains("msg.payload, as it is no array");
    assertThat(project.failure("sort: {targetType: seq}")).contains("without msg.parts");
  }

  @Property(seed = "1", tries = 50)
  void anyMixtureOfKeysHasAnOrder(@ForAll long seed) {
    List<Object> pool =
        Arrays.asList(1L, 2.5, Double.NaN, "3", "10", "x", "", null, true, Map.of());
    List<Object> keys = new ArrayList<>();
    new Random(seed).ints(100, 0, pool.size()).forEach(index -> keys.add(pool.get(index)));
    List<Object> sorted = new ArrayList<>(keys);
    new Ordering(false, false).sort(sorted, key -> key);
    assertThat(sorted).containsExactlyInAnyOrderElementsOf(keys);
    assertThat(sorted.lastIndexOf("3"))
        .isLessThan(sorted.contains("10") ? sorted.indexOf("10") : 100);
  }
}
