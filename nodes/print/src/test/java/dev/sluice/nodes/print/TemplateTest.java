package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest extends PrintTest {
  @Test
  void valuesStayTextWhereverTheirTagStands() {
    String value =
        "<b>R & D</b> {{name}} '; } p { display: none } x style=display:none </style> \\41";
    project.put("data.csv", "name\n\"" + value + "\"\n");
    String html =
        """
        <style>@page { size: A3 landscape; @bottom-left { content: '{{name}}' } }</style>
        <p title={{name}}>{{name}}</p><p style="font-variant: {{name}}">{{{name}}}</p>
        """;

    assertThat(print(html).pages()).containsExactly(String.join(" ", value, value, value));
  }

  @Test
  void aValueCanChooseAColourForItsOwnLetter() {
    project.put("data.csv", "tint\n#ff0000\n#0000ff\n");
    Pdf pdf = print("<style>p { color: {{tint}} }</style><p>x");

    assertThat(pdf.content(0)).contains("1 0 0 rg");
    assertThat(pdf.content(1)).contains("0 0 1 rg");
  }

  @Test
  void formatsFollowTheNearestLanguage() {
    project.put(
        "data.csv",
        "locale,sum,due\nde-DE,1234.505,2027-03-01\nfr_FR,1234.5,2027-03-01\n,-2,2027-12-24\nel,,\n");
    String html =
        """
        <html lang="{{locale}}">{{sum | number #,##0.00}}; {{sum | currency EUR}}; {{due | date}};
        <span lang="ru">{{due | date d MMMM}}</span>
        """;

    assertThat(print(html).pages())
        .containsExactly(
            "1.234,51; 1.234,51 €; 1. März 2027; 1 марта",
            "1 234,50; 1 234,50 €; 1 mars 2027; 1 марта",
            "-2.00; -€2.00; December 24, 2027; 24 декабря",
            "; ; ;");
  }

  @Test
  void sectionsSkipWhatIsEmptyOrZero() {
    project
        .put("data.csv", "n,note\n0.00,\"\"\n0.50,hi\n")
        .put("mapping.yaml", "columns: {n: decimal}");

    assertThat(
            print("a{{#n}} n={{.}}{{/n}}{{#note}} {{note}}{{/note}}{{#other?}}never{{/other?}}")
                .pages())
        .containsExactly("a", "a n=0.50 hi");
  }

  @Test
  void aTemplateMayIncludeOthersAndBeSavedWithAByteOrderMark() {
    project.put("templates/parts/greeting.html", "\ufeffDear {{NAME}}");

    assertThat(print("\ufeff{{> parts/greeting.html}},").pages()).containsExactly("Dear Ada,");
  }

  @Test
  void mistakesNameTheRecordTheTemplateAndTheRemedy() {
    assertThat(refusal("\n{{nmae}}"))
        .contains("data.csv:2: templates/letter.html:2: ", "Did you mean \"name\"?");
    assertThat(refusal("{{#line}}x{{/line}}")).contains("no field \"line\"");
    assertThat(refusal("{{name.bytes.length}}{{class}}")).contains("no field \"class\"");
    assertThat(refusal("{{#name}}x")).contains("templates/letter.html", "name");
    assertThat(refusal("{{name | numbr}}")).contains("Did you mean \"number\"?");
    assertThat(refusal("{{name | number}}")).contains("field \"name\": \"Ada\" is not a number");
    assertThat(refusal("{{name | currency EURO}}")).contains("\"EURO\" is not a currency");
    assertThat(refusal("{{> letter.html}}")).contains("includes itself");
    assertThat(refusal("<input type=checkbox checked>")).contains("without its value");
    assertThat(refusal("<svg></svg>")).contains("<svg> cannot be printed");
    project.put("templates/letter.html", new byte[] {'a', (byte) 0xe9});
    assertThat(project.failure(MAP, RENDER)).contains("Save it as UTF-8");
  }

  @Test
  void aMissingTemplateIsFoundBeforeAnyDataIsRead() {
    assertThat(project.failure(MAP, RENDER.replace("letter", "leter")))
        .contains("flows/main.yaml:3", "no file templates/leter.html");
    assertThat(project.path(".sluice/sets")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<img src='%s'>",
        "<link rel=stylesheet href='%s'>",
        "<style>@import url('%s');</style>",
        "<style>@font-face { font-family: x; src: url('%s') }</style>",
        "<p style=\"background: url('%s')\">x",
        "{{> %s}}"
      })
  void nothingIsFetchedFromOutsideTheProject(String use) throws IOException {
    project.put("../secret", "secret");
    Files.createSymbolicLink(project.path("templates/link"), project.path("../secret"));
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String host = "//127.0.0.1:" + server.getLocalPort() + "/a";
      for (String address :
          List.of(
              "http:" + host,
              host,
              "file:" + project.path("../secret"),
              "../../secret",
              "%2e%2e/%2e%2e/secret",
              "link",
              "/.sluice/state.db")) {
        assertThat(refusal(use.formatted(address)))
            .as(address)
            .contains("not one of the project's files");
      }
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aValueStaysInTheFolderWrittenBeforeIt() {
    project.put("data.csv", "name\n../private/scan\n");

    assertThat(refusal("<img src='photos/{{name}}.png'>")).contains("leads out of the folder");
  }
}
