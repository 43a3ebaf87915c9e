package dev.sluice.nodes.sql.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Values;
import dev.sluice.engine.state.StoredValues;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WindowTest {

  @Test
  void aLargeWindowComesBackFromTheStoreWithItsCounts() {
    Window window = new Window();
    int rows = 150_000;
    IntStream.range(0, rows).forEach(row -> window.add(Math.floor(row / 7.0), row / 2));

    Window restored = new Window();
    restored.read(Values.elements(StoredValues.read(StoredValues.write(window.write()))));

    Window.Checklist checklist = restored.checklist();
    assertThat(IntStream.range(0, rows).allMatch(row -> checklist.tickOff(row / 2))).isTrue();
    assertThat(checklist.tickOff(5)).isFalse();
    restored.dropBelow(10);
    assertThat(restored.size()).isEqualTo(rows - 70);
  }

  @Test
  void tooLargeATieMattersOnlyUntilTheFloorHasPassedIt() {
    Window window = new Window();
    IntStream.rangeClosed(0, Window.MOST_ROWS).forEach(row -> window.add(1, row));
    window.dropBelow(0);

    assertThat(window.isCompleteFrom(1)).isFalse();
    assertThat(window.isCompleteFrom(2)).isTrue();
  }
}
