package dev.sluice.formats;

import static dev.sluice.formats.Samples.input;
import static dev.sluice.formats.Samples.objects;
import static dev.sluice.formats.Samples.show;
import static dev.sluice.formats.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.rows.RowSource;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.ReadSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void inputsAreMatchedByColumnName() {
    Table table =
        table(
            input("a.csv", "id,name\n1,a\n"),
            input("b.csv", ""),
            input("c.CSV", "Name;fax;ID\nb;7;2\n"));
    assertThat(show(table))
        .isEqualTo("[{'id':'1','name':'a','fax':null},{'id':'2','name':'b','fax':'7'}]");
    assertThat(table.remarks())
        .containsExactly(
            "a.csv lacks 1 of the other files' columns, which are null.", "b.csv is empty.");
  }

  @Test
  void anInputThatLacksItsHeaderIsRefused() {
    assertThatThrownBy(() -> table(input("a.csv", "id,name\n1,a\n"), input("b.csv", "2,b\n3,c\n")))
        .hasMessageStartingWith("b.csv shares no column with the files before it")
        .hasMessageContaining("Give each file a header");
  }

  @Test
  void declaredColumnsGetTheirTypeAndSpelling() {
    Table table = typed("name, AMOUNT ,x\na,1.50,007\n");
    assertThat(show(table)).isEqualTo("[{'name':'a','amount':1.50,'x':'007'}]");
    assertThat(table.columns().get(1).type().kind()).isEqualTo(ColumnType.Kind.DECIMAL);
  }

  @Test
  void aMisfitNamesFileLineAndColumn() {
    assertThatThrownBy(() -> show(typed("id,amount\n1,2\n2,\"12,5x\"\n")))
        .hasMessage("in.csv:3: column \"amount\": \"12,5x\" is not a number.");
    assertThatThrownBy(() -> typed("id,amuont\n1,2\n"))
        .hasMessageContaining("in.csv has no column \"amount\"")
        .hasMessageEndingWith("Did you mean \"amuont\"?");
  }

  @Test
  void badRowsArriveAsTheyWere() {
    List<String> bad = new ArrayList<>();
    RowSource rows =
        typed("id,amount\n1,x\n2,3,4\n5,6\n")
            .rows((cells, place, reason) -> bad.add(place + Arrays.toString(cells)));
    assertThat(rows.again()).isEmpty();
    assertThat(objects(rows)).hasSize(1);
    assertThat(bad).containsExactly("in.csv:2[1, x]", "in.csv:3[2, 3, 4]");
  }

  @Test
  void wideRowsComeInSmallBatchesWithProgress() {
    try (RowSource rows =
        table(input("in.csv", "a,b\n" + ("1," + "x".repeat(100_000) + "\n").repeat(100))).rows()) {
      assertThat(rows.progress()).hasValue(0);
      assertThat(rows.next().size()).isBetween(5, 20);
      assertThat(rows.progress().orElseThrow()).isBetween(0.05, 0.25);
    }
  }

  @Test
  void packedMembersAreReadToTheEnd() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    for (String member : List.of("a\n1\n", "2\n")) {
      try (OutputStream out = Gzip.packing("in.csv.gz", file)) {
        out.write(member.getBytes(StandardCharsets.UTF_8));
      }
    }
    byte[] bytes = file.toByteArray();
    assertThat(show(table(Input.of("in.csv.gz", bytes)))).isEqualTo("[{'a':'1'},{'a':'2'}]");
    assertThatThrownBy(
            () -> show(table(Input.of("in.csv.gz", Arrays.copyOf(bytes, bytes.length - 9)))))
        .hasMessage("Cannot unpack in.csv.gz: it ends too early.");
  }

  @Test
  void anUnknownExtensionNamesTheRemedy() {
    assertThatThrownBy(() -> table(input("in.dat", "a"))).hasMessageContaining("Set \"format\"");
  }

  private static Table typed(String content) {
    return Table.inspect(
        List.of(input("in.csv", content)),
        null,
        ReadSettings.DEFAULT,
        Map.of("amount", CellType.DECIMAL));
  }
}
