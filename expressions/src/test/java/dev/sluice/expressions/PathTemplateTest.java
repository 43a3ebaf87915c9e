package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathTemplateTest {
  private static final Path HOME = Path.of("/srv/project");

  private static Path resolve(String path, Object payload) {
    return Expressions.filePath(path)
        .resolve(Message.of(payload), new Surroundings(HOME, ZoneOffset.UTC));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      out/{{ message }}.csv             => 2027/a..b => /srv/project/out/2027/a..b.csv
      ../out/{{ message }}/../b         => a         => /srv/out/b
      {{ message }}                     => ../a      => /srv/a
      {{ message }}/b                   => /srv/project/in => /srv/project/in/b
      {{ param.folder }}/{{ message }}  => a         => /srv/share/a
      """)
  void resolves(String path, String value, Path expected) {
    assertThat(resolve(path, value)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      out/{{ message }}.json            => ../escaped => "../escaped" leads out of the folder out/.
      out/a-{{ message }}               => /../../b   => leads out of the folder out/.
      out/{{ message }}{{ message }}/a  => .          => leads out of the folder out/.
      {{ message }}.csv                 => ../a       => leads out of the project's folder.
      {{ message }}/a                   => /etc       => leads out of the project's folder.
      {{ message }}/a                   => ''         => leads out of the project's folder.
      {{ param.folder }}/{{ message }}  => ../a       => leads out of the folder /srv/share/.
      out/{{ message.name }}.csv        => a          => a value for message.name, which is null.
      {{ message }}                     => ''         => The path is empty.
      """)
  void refuses(String path, String value, String error) {
    assertThatThrownBy(() -> resolve(path, value))
        .isInstanceOf(FlowException.class)
        .hasMessageContaining(error);
  }

  @Property(seed = "4", tries = 1000)
  void noValuesLeadOut(
      @ForAll @StringLength(max = 6) @Chars({'.', '/', 'a'}) String first,
      @ForAll @StringLength(max = 6) @Chars({'.', '/', 'a'}) String second) {
    try {
      assertThat(resolve("out/{{ message[0] }}{{ message[1] }}./x", List.of(first, second)))
          .startsWithRaw(HOME.resolve("out"));
    } catch (FlowException e) {
      assertThat(e).hasMessageContaining("leads out of");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      in/*.csv                 => -           => in/[x].csv in/a.csv in/b.csv
      in/?.{csv,txt}           => -           => in/a.csv in/a.txt in/b.csv
      in/[b-z].csv             => -           => in/b.csv
      in/**/a.csv              => -           => in/a.csv in/old/a.csv
      */old/*                  => -           => in/old/a.csv
      in/.*.csv                => -           => in/.a.csv
      in/**/.git/*             => -           => in/.git/a.csv
      in/A*.CSV                => -           => in/a.csv
      in/[A].csv               => -           => ''
      in/{{ message }}.*       => A           => ''
      in/{{ message }}.T*      => a           => in/a.txt
      in/.A*                   => -           => in/.a.csv
      none/*.csv               => -           => ''
      in/none.csv              => -           => in/none.csv
      in/[open.csv             => -           => in/[open.csv
      in/{{ message }}.csv     => *           => in/*.csv
      in/{{ message }}.*       => [x]         => in/[x].csv
      {{ message }}            => in/?.csv    => in/a.csv in/b.csv
      {{ message }}            => in/[x].csv  => in/[x].csv
      """)
  void matches(String path, String value, String expected, @TempDir Path home) throws IOException {
    for (String name :
        List.of(
            "a.csv", "b.csv", "a.txt", "[x].csv", ".a.csv", "~$a.csv", "old/a.csv", ".git/a.csv")) {
      Path file = home.resolve("in").resolve(name);
      Files.createDirectories(file.getParent());
      Files.createFile(file);
    }
    Surroundings scope = new Surroundings(home, ZoneOffset.UTC);
    List<Path> matches = Expressions.filePath(path).matches(Message.of(value), scope);
    assertThat(matches.stream().map(scope::display).collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }
}
