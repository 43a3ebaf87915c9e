package dev.sluice.engine.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.context.Context;
import dev.sluice.api.value.Undefined;
import dev.sluice.engine.context.ContextSettings.Store;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.StateDatabase;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextStoresTest {
  @TempDir Path folder;

  private final List<String> warnings = new CopyOnWriteArrayList<>();

  private void withStores(Consumer<ContextStores> use) {
    try (StateDatabase database = new StateDatabase(folder)) {
      Saver saver = new Saver(database, warnings::add);
      use.accept(
          new ContextStores(
              new ContextSettings(Store.MEMORY, Map.of("lasting", Store.FILE)),
              database,
              saver,
              warnings::add));
      saver.flush();
    }
  }

  @Test
  void theFileStoreKeepsValuesWithTheirTypesAndOrder() {
    LocalDateTime stamp = LocalDateTime.of(2027, 5, 1, 10, 0);
    List<Object> values =
        Arrays.asList(
            1L,
            0.1,
            Double.NaN,
            new BigDecimal("5"),
            new BigDecimal("1.50"),
            stamp,
            stamp.toLocalDate(),
            stamp.toLocalTime(),
            stamp.atOffset(ZoneOffset.UTC),
            null,
            Undefined.VALUE,
            Map.of("$date", "mine"),
            Map.of("$object", Map.of("$set", 1.5)));
    withStores(
        stores -> {
          Context context = stores.open("tab", "lasting");
          context.set("z", "first");
          context.set("gone", 1L);
          context.set("a", values);
          context.set("z", new byte[] {1, 2});
          context.remove("gone");
          stores.open("tab", null).set("fleeting", 1L);
        });
    withStores(
        stores -> {
          Context context = stores.open("tab", "file");
          assertThat(context.keys()).containsExactly("z", "a");
          assertThat(context.get("a")).isEqualTo(values);
          assertThat(context.get("z")).isEqualTo(new byte[] {1, 2});
          assertThat(stores.open("tab", null).keys()).isEmpty();
          stores.delete("tab");
        });
    withStores(stores -> assertThat(stores.open("tab", "file").keys()).isEmpty());
    assertThat(warnings).isEmpty();
  }

  @Test
  void whatCannotBeStoredIsRefusedAndChangesNothing() {
    withStores(
        stores -> {
          Context context = stores.open("global", "file");
          assertThatThrownBy(() -> context.set("f", new Object()))
              .hasMessageContaining("memory store");
          assertThat(context.has("f")).isFalse();
        });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anUnknownStoreIsTheDefaultOneWithAWarning() {
    withStores(
        stores -> {
          stores.open("global", "other").set("a", 1L);
          assertThat(stores.open("global", "other").get("a"))
              .isEqualTo(stores.open("global", null).get("a"));
        });
    assertThat(warnings).singleElement().asString().contains("aliases: {other: file}");
  }

  @Test
  void stateFromANewerVersionIsRefused() {
    try (StateDatabase database = new StateDatabase(folder)) {
      database.write(List.of(StateDatabase.Write.of("insert into migrations values (999)")));
    }
    assertThatThrownBy(() -> withStores(stores -> stores.open("global", "file")))
        .hasMessageContaining("newer version of Sluice");
  }
}
