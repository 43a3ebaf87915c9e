package dev.sluice.engine.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.context.Context;
import dev.sluice.api.value.Undefined;
import dev.sluice.engine.context.ContextSettings.Store;
import dev.sluice.engine.state.Saver;
import dev.sluice.engine.state.StateDatabase;
import dev.sluice.engine.state.TestState;
import dev.sluice.testing.servers.StateStore;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(StateStore.class)
class ContextStoresTest {
  @Parameter StateStore stateStore;
  @TempDir Path folder;
  private TestState state;

  private final List<String> warnings = new CopyOnWriteArrayList<>();

  private void withStores(Consumer<ContextStores> use) {
    try (StateDatabase database = state.from(folder).connect()) {
      Saver saver = new Saver(database, warnings::add);
      use.accept(storesOn(database, saver));
      saver.close();
    }
  }

  private ContextStores storesOn(StateDatabase database, Saver saver) {
    return new ContextStores(
        new ContextSettings(Store.MEMORY, Map.of("lasting", Store.FILE)),
        database,
        saver,
        /* followsOthers= */ true,
        warnings::add);
  }

  @BeforeEach
  void chooseState() {
    state = new TestState(stateStore);
  }

  @Test
  void aKeyMayBeAnyText() {
    String lengthy =
        new Random(1)
            .ints(5000, 0x4e00, 0x9fff)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    List<String> keys = List.of("a\0b", "a\1\1b", "a\1\2", "", lengthy, lengthy + "!");
    withStores(stores -> keys.forEach(key -> stores.open("tab", "file").set(key, key)));
    withStores(
        stores -> {
          Context context = stores.open("tab", "file");
          assertThat(context.keys()).isEqualTo(keys);
          assertThat(keys.stream().map(context::get)).isEqualTo(keys);
        });
  }

  @Test
  void processesSeeEachOthersValuesOnceTheyAreSaved() {
    withStores(
        stores -> {
          Context here = stores.open("tab", "file");
          withStores(other -> other.open("tab", "file").set("a", List.of(1L)));
          assertThat(here.keys()).containsExactly("a");
          assertThat(here.get("a")).isEqualTo(List.of(1L)).isSameAs(here.get("a"));

          withStores(other -> other.open("tab", "file").set("a", 2L));
          assertThat(here.get("a")).isEqualTo(2L);

          withStores(other -> other.open("tab", "file").remove("a"));
          assertThat(here.keys()).isEmpty();
          for (long count = 0; count < 200; count++) {
            here.set("n", count);
            assertThat(here.get("n")).isEqualTo(count);
          }
        });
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
    assertThat(folder.resolve("state.db")).doesNotExist();
    withStores(stores -> assertThat(stores.open("global", "file").keys()).isEmpty());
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
    try (StateDatabase database = state.from(folder).connect()) {
      database.write(List.of(StateDatabase.Write.of("insert into migrations values (999)")));
    }
    assertThatThrownBy(() -> withStores(stores -> stores.open("global", "file")))
        .hasMessageContaining("newer version of Sluice");
  }
}
