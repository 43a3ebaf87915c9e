package dev.sluice.nodes.network.pages;

import static dev.sluice.nodes.network.pages.Api.Answer.json;
import static dev.sluice.nodes.network.pages.Api.Answer.status;
import static dev.sluice.nodes.network.pages.Api.records;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import dev.sluice.testing.flows.TestProject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PagingTest {

  private static final String BY_CURSOR = "records: $.data, paging: {by: cursor, next: $.next}";

  private TestProject project;

  @BeforeEach
  void begin(@TempDir Path home) {
    project = new TestProject(home);
  }

  private String read(String step) {
    return Json.write(project.run(step)).replace('"', '\'');
  }

  @Test
  void offsetsFollowTheRowsThoughTheServiceCapsTheSize() {
    try (Api api =
        new Api(
            request ->
                json(records(request.number("skip"), Math.min(5, request.number("skip") + 2))))) {
      assertThat(
              read(api.step("/a?skip=9&x=1", "paging: {by: offset, parameter: skip, size: 100}")))
          .isEqualTo(records(0, 5));
      assertThat(api.urls()).hasSize(4).endsWith("/a?x=1&skip=5&limit=100");
    }
  }

  @Test
  void numberedPagesEndWithAnEmptyOneOrWhenTheySaySo() {
    try (Api api = Api.inTurn(json(records(0, 2)), json(records(2, 3)), status(204))) {
      assertThat(read(api.step("/", "paging: {by: page, start: 0}"))).isEqualTo(records(0, 3));
      assertThat(api.urls()).containsExactly("/?page=0", "/?page=1", "/?page=2");
    }
    try (Api api =
        Api.inTurn(
            json("{'data':[],'next':'x'}"), json("{'data':[{'id':0}],'next':null}"), status(404))) {
      assertThat(read(api.step("/", "records: $.data, paging: {by: page, hasMore: $.next}")))
          .isEqualTo(records(0, 1));
    }
  }

  @Test
  void aCursorIsSentAsDataAndAnEmptyPageIsNotTheEnd() {
    try (Api api =
        Api.inTurn(
            json("{'data':[{'id':0}],'next':'a+b/c=&ä'}"),
            json("{'data':[],'next':73100000000000000019}"),
            json("{'data':[{'id':1}],'next':''}"))) {
      assertThat(read(api.step("/", BY_CURSOR))).isEqualTo(records(0, 2));
      assertThat(api.requests)
          .extracting(request -> request.parameter("cursor"))
          .containsExactly("", "a+b/c=&ä", "73100000000000000019");
    }
  }

  @Test
  void theLastRecordsIdMayBeTheCursor() {
    try (Api api =
        Api.inTurn(
            json("{'data':" + records(0, 2) + ",'more':true}"),
            json("{'data':" + records(2, 3) + ",'more':false}"))) {
      String paging =
          "records: $.data, paging: {by: cursor, parameter: after, next: '$.data[-1].id', hasMore: $.more}";

      assertThat(read(api.step("/", paging))).isEqualTo(records(0, 3));
      assertThat(api.urls()).containsExactly("/", "/?after=1");
    }
  }

  @Test
  void aBodyTakesTheParameters() {
    try (Api api = Api.inTurn(json("{'data':[{'id':0}],'next':'c1'}"), json("{'data':[]}"))) {
      read(
          api.step(
              "/",
              "body: {query: q}, records: $.data, paging: {by: cursor, next: $.next, parameter: variables.after, size: 5}"));

      assertThat(api.requests).extracting(Api.Request::method).containsOnly("POST");
      assertThat(api.requests.get(1).headers().getFirst("Content-Type"))
          .startsWith("application/json");
      assertThat(api.requests.get(1).body())
          .isEqualTo("{\"query\":\"q\",\"variables\":{\"after\":\"c1\"},\"limit\":5}");
    }
  }

  @Test
  void linksMayBeRelativeAndStandInHeaders() {
    try (Api api =
        Api.inTurn(
            json("{'data':[{'id':0}],'next':'?p=2'}"),
            json("{'data':[{'id':1}],'next':'../c'}"),
            json("{'data':[]}"))) {
      assertThat(
              read(api.step("/a/b", "records: $.data, paging: {by: link, next: $.next, size: 9}")))
          .isEqualTo(records(0, 2));
      assertThat(api.urls()).containsExactly("/a/b?limit=9", "/a/b?p=2", "/c");
    }
    try (Api api =
        Api.inTurn(
            json(
                records(0, 1),
                "Link",
                "</z>; title=\"; rel=next, <x>\"; rel=last, </b?ids=1,2>; rel=\"prefetch NEXT\""),
            json(records(1, 2), "Link", "</a>; rel=prev", "Link", "</c>;rel=next"),
            json(records(2, 3), "Link", "</b>; rel=\"prev\""))) {
      assertThat(read(api.step("/a", "paging: {by: header}"))).isEqualTo(records(0, 3));
      assertThat(api.urls()).containsExactly("/a", "/b?ids=1,2", "/c");
    }
  }

  @Test
  void aFieldOfTheLastPageIsAColumnAndValuesStayExact() {
    try (Api api =
        Api.inTurn(
            json("[{'rate':0.00000012}]"),
            json("[{'id':73100000000000000019,'tags':{'a':[1,null]}}]"),
            json("[]"))) {
      assertThat(read(api.step("/", "paging: {by: page}")))
          .isEqualTo(
              "[{'rate':0.00000012,'id':null,'tags':null},{'rate':null,'id':73100000000000000019,'tags':{'a':[1,null]}}]");
    }
  }

  @Test
  void withColumnsOnlyThePagesThatAreReadAreFetched() {
    try (Api api = new Api(request -> json("[{'id':" + request.number("page") + ",'other':1}]"))) {
      Object first =
          project.run(
              api.step("/", "paging: {by: page}, columns: [id]"),
              "change: {rules: [{t: set, p: payload, tot: str, to: unread}]}");

      assertThat(first).isEqualTo("unread");
      assertThat(api.requests).isEmpty();
      assertThat(project.failure(api.step("/", "paging: {by: page, maxPages: 3}, columns: [id]")))
          .contains("page 4", "maxPages");
    }
  }

  @Test
  void valuesInTheUrlStayValues() {
    try (Api api = Api.inTurn(json("[]"))) {
      String step =
          api.step(
              "/shops/{{ message.shop }}",
              "query: {q: '{{ message.shop }}', no: '{{ message.none }}'}, paging: {by: header}");
      project.runOn(Map.of("shop", "../a?b&c"), step);

      assertThat(api.urls()).containsExactly("/shops/..%2Fa%3Fb%26c?q=..%2Fa%3Fb%26c");
      assertThat(project.failure(step)).contains("needs a value for message.shop");
    }
  }

  @Test
  void pagesThatGoInCirclesAreErrors() {
    try (Api api =
        Api.inTurn(
            json("{'data':[],'next':'a'}"),
            json("{'data':[],'next':'b'}"),
            json("{'data':[],'next':'a'}"))) {
      assertThat(project.failure(api.step("/", BY_CURSOR))).contains("page 4", "repeated a cursor");
    }
    try (Api api = Api.inTurn(json(records(0, 2)))) {
      assertThat(project.failure(api.step("/", "paging: {by: offset}")))
          .contains("page 2", "repeats the page before");
    }
  }

  @Test
  void noOddAnswerPassesForTheEnd() {
    Map<Api.Answer, String> faults =
        Map.of(
            json("{'error':'busy'}"), "has the fields error",
            json("<html>", "Content-Type", "text/html"), "not JSON (text/html)",
            json("{'data':[{'id':1}"), "not JSON",
            json("null"), "leads to no field",
            json("{'data':null}"), "leads to no list",
            status(404), "404 Not Found");
    faults.forEach(
        (answer, text) -> {
          try (Api api = Api.inTurn(json("{'data':[{'id':0}],'next':'a'}"), answer)) {
            assertThat(project.failure(api.step("/", BY_CURSOR))).contains("page 2", text);
          }
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          next    | meta.next           | records: $.data, paging: {by: cursor, next: $.meta.nxet}
          next    | meta.next           | records: $.data, paging: {by: link, next: $.mtea.next}
          hasMore | meta.more           | records: $.data, paging: {by: page, hasMore: $.more}
          records | fields data         | records: '$.dtaa[*]', paging: {by: header}
          columns | Did you mean "id"?  | records: $.data, columns: [ID], paging: {by: header}
          """)
  void aMisspeltNameFailsUnlessTheServiceMayLackIt(String part, String hint, String options) {
    try (Api api = Api.inTurn(json("{'data':[{'id':0}],'meta':{'next':'c1','more':true}}"))) {
      assertThat(project.failure(api.step("/", options)))
          .contains(hint, "mayLack: [" + part + "]")
          .doesNotContain("c1");
      assertThat(read(api.step("/", options + ", mayLack: [" + part + "]"))).startsWith("[");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "next: $.next",
        "next: '$.links[?(@.rel == \"next\")].href'",
        "next: $.absent, hasMore: $.more"
      })
  void anOnlyPageThatSaysSoIsTheLast(String paths) {
    try (Api api = Api.inTurn(json("{'data':[{'id':0}],'next':null,'more':false,'links':[]}"))) {
      assertThat(read(api.step("/", "records: $.data, paging: {by: link, " + paths + "}")))
          .isEqualTo(records(0, 1));
    }
  }

  @Test
  void aWildcardTellsAnEmptyListFromAnErrorWithStatus200() {
    String options = "records: '$.edges[*].node', paging: {by: page}";
    Api.Answer first = json("{'edges':[{'node':{'id':0}}]}");
    try (Api api = Api.inTurn(first, json("{'edges':[]}"))) {
      assertThat(read(api.step("/", options))).isEqualTo(records(0, 1));
    }
    try (Api api = Api.inTurn(first, json("{'error':'busy'}"))) {
      assertThat(project.failure(api.step("/", options))).contains("page 2", "fields error");
    }
  }

  @Test
  void mistakesAreNamedAtLoad() {
    String step = "http-pages: {url: 'http://127.0.0.1', %s}";

    assertThat(project.failure(step.formatted("records: '$[?(@.on)]', paging: {by: offset}")))
        .contains("Add a filter step");
    assertThat(project.failure(step.formatted("mayLack: [hasmore], paging: {by: page}")))
        .contains("Did you mean \"hasMore\"?");
    assertThat(project.failure(step.formatted("records: $"))).contains("paging");
    assertThat(project.failure(step.formatted("paging: {by: cursor}"))).contains("next: $.next");
    assertThat(project.failure(step.formatted("paging: {by: page, next: $.n}")))
        .contains("by cursor or link");
    assertThat(project.failure(step.formatted("paging: {by: page}, records: '$.a['")))
        .contains("main.yaml:2:");
    assertThat(project.failure(step.formatted("paging: {by: page}, commitEvery: 5")))
        .contains("one write-table");
  }
}
