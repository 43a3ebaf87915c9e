package dev.sluice.jdbc.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.rows.CsvFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlainCsvTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b\n1,x\n2,y\n",
        "a,b\r\n1,x\r\n\r\n2,\"y\"",
        "\uFEFF\"a\",b\n\"1\",\"x,\r\n\"\"y\"\"\"\n2,\n\n",
        "a,b\n,東\n\"\", y \n"
      })
  void countsTheRowsOfAPlainFile(String text) throws IOException {
    assertThat(count(text)).hasValue(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b\n1, \"x\"\n",
        "a,b\n1,\"x\" \n",
        "a,b\n1,\"x\" ",
        "a,b\n1,3\" long\n",
        "a,b\n1,\"x\n",
        "a,b\n1,x,\n",
        "a,b\n1\n",
        "a,b\n,\n",
        "a,b\n1,x\r\n",
        "a,b\r1,x\r",
        "\"a\nb\",c\n1,x\n"
      })
  void declinesWhatParsersDisagreeOn(String text) throws IOException {
    assertThat(count(text)).isEmpty();
  }

  private OptionalLong count(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), text);
    return PlainCsv.countRows(new CsvFiles(List.of(file), ',', 1), 2);
  }
}
