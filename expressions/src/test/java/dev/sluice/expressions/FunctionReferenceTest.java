package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps docs/functions.md and its examples true. */
class FunctionReferenceTest {
  private static final Path PAGE = Path.of("../docs/functions.md");
  private static final String ARROW = " -> ";
  private static final String INTRODUCTION =
      """
      # Functions

      <!-- Generated from the @Builtin declarations: see FunctionReferenceTest. -->

      These are the functions of [double braces](expressions.md). Their names ignore case. `?` marks an
      argument that may be left out or null, and `...` stands for one or more. Unless a function says
      otherwise, any other argument that is null makes its result null.
      """;

  static Stream<String> examples() {
    return Functions.GROUPS.stream()
        .flatMap(group -> group.definitions().stream())
        .flatMap(function -> Stream.of(function.declaration().examples()));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void exampleHolds(String example) {
    String[] sides = example.split(ARROW, 2);
    assertThat(Json.write(new Surroundings().value(sides[0]))).as(sides[0]).isEqualTo(sides[1]);
  }

  @Test
  void pageIsCurrent() throws IOException {
    String page = page();
    if (Boolean.getBoolean("docs.update")) {
      Files.writeString(PAGE, page);
    }
    assertThat(PAGE)
        .as(
            "Regenerate it: mvn -pl expressions -am test -Dtest=FunctionReferenceTest -Ddocs.update=true")
        .content(StandardCharsets.UTF_8)
        .isEqualTo(page);
  }

  private static String page() {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    for (Functions.Group group : Functions.GROUPS) {
      page.append("\n## ").append(group.title()).append("\n\n").append(group.note());
      page.append("\n\n| function | result | examples |\n|---|---|---|\n");
      group.definitions().forEach(function -> page.append(row(function.declaration())));
    }
    return page.toString();
  }

  private static String row(Builtin function) {
    String examples =
        Stream.of(function.examples())
            .map(example -> "`" + example.replace(ARROW, "` → `") + "`")
            .collect(Collectors.joining("<br>"));
    return "| `" + function.signature() + "` | " + function.help() + " | " + examples + " |\n";
  }
}
