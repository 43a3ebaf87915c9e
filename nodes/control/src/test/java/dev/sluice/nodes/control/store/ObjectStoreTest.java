package dev.sluice.nodes.control.store;

import static dev.sluice.testing.flows.TestProject.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.servers.StateStore;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(StateStore.class)
class ObjectStoreTest {
  @Parameter StateStore stateStore;

  private static final String PEOPLE =
      "[{_oId: a, name: Ada, age: 36, tags: [x, y], fee: 0.10}, {_oId: b, name: Bob, age: 41, tags: [y], fee: 0.20},"
          + " {_oId: c, name: Cy, age: 36, home: {city: Oslo}}]";

  private TestProject project;

  @BeforeEach
  void openProject(@TempDir Path home) {
    project = new TestProject(home).stateIn(stateStore);
  }

  private static String step(String operation, String options) {
    return "object-store: {store: s, operation: " + operation + ", " + options + "}";
  }

  private void insertPeople() {
    assertThat(project.runOn(yaml(PEOPLE), step("insert", "")))
        .isEqualTo(yaml("{data: [], updateCount: 3}"));
  }

  private static Object field(Object payload, String name) {
    return ((Map<?, ?>) payload).get(name);
  }

  private Object data(String operation, String options) {
    return field(project.run(step(operation, options)), "data");
  }

  private static String ids(Object payload) {
    return Values.elements(field(payload, "data")).stream()
        .map(each -> (String) field(each, "_oId"))
        .collect(Collectors.joining());
  }

  @Test
  void aNumberNamesTheDocumentThatWasStoredWithIt() {
    project.runOn(yaml("[{_oId: 1}, {_oId: 2}, {_oId: 3}]"), step("insert", ""));

    assertThat(ids(project.run(step("find", "query: {$or: [{_oId: 1}, {_oId: {$in: [3]}}]}"))))
        .isEqualTo("13");
    project.runOn(yaml("[1, 2]"), step("delete", "query: {_oId: {$nin: '{{ message }}'}}"));
    assertThat(ids(project.run(step("find", "")))).isEqualTo("12");
  }

  @Test
  void aReadOfANewProjectMakesNoFile() {
    assertThat(project.run(step("find", "id: a"))).isEqualTo(yaml("{data: [], rowCount: 0}"));
    assertThat(project.path(".sluice/state.db")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      id: b                                              => b
      objectId: b, query: {age: 36}                      => ``
      query: {age: 36.0}                                 => ac
      query: {tags: y, age: {$gt: 40}}                   => b
      query: '{$or: [{"home.city": "Oslo"}, {name: {$regex: "^a", $options: "i"}}]}' => ac
      query: {home: {city: Oslo}}                        => c
      query: {_oId: {$in: [c, a, z]}}                    => ac
      query: {fee: {$exists: false}}                     => c
      sort: {age: -1, name: -1}                          => bca
      sort: {age: 1}, skip: 1, limit: '{{ SUM(1, 0) }}'  => c
      """)
  void finds(String options, String expected) {
    insertPeople();
    assertThat(ids(project.run(step("find", options)))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {$inc: {fee: 0.2, n: 1}}                  => {"fee":0.30,"n":9223372036854775808,"tags":["x"]}
      {$set: {a.b: 1}, $unset: {n: 1, fee: 1}}  => {"tags":["x"],"a":{"b":1}}
      {$push: {tags: {$each: [y, z], $slice: -2}}, $rename: {n: m}, $unset: {fee: 1}} => {"tags":["y","z"],"m":9223372036854775807}
      {$set: {tags.$: w}, $unset: {n: 1, fee: 1}} => {"tags":["w"]}
      {only: this}                              => {"only":"this"}
      """)
  void updates(String update, String fields) {
    project.run(step("insert", "id: a, document: {fee: 0.10, n: 9223372036854775807, tags: [x]}"));
    project.run(step("update", "query: {tags: x}, document: " + update));
    assertThat(Json.write(data("find", "")))
        .isEqualTo("[{\"_oId\":\"a\"," + fields.substring(1) + "]");
  }

  @Test
  void changesAllMatchesOrAWindowOfThem() {
    insertPeople();
    assertThat(
            field(
                project.run(step("update", "query: {age: 36}, document: {$inc: {age: 10}}")),
                "updateCount"))
        .isEqualTo(2L);
    assertThat(
            field(
                project.run(step("delete", "query: {age: 46}, sort: {name: -1}, limit: 1")),
                "updateCount"))
        .isEqualTo(1L);
    assertThat(
            field(project.run(step("update", "id: z, document: {$inc: {age: 1}}")), "updateCount"))
        .isEqualTo(0L);
    assertThat(ids(project.run(step("find", "")))).isEqualTo("ab");
  }

  @Test
  void anUpsertStartsFromItsQuery() {
    String count =
        step(
            "update",
            "query: {day: 1, n: {$lt: 9}}, upsert: true, document: {$inc: {n: 1}, $setOnInsert: {first: true}}");
    project.run(count, count);
    assertThat(Json.write(data("find", "")))
        .matches("\\[\\{\"_oId\":\"[0-9a-f]{24}\",\"day\":1,\"n\":2,\"first\":true}]");
  }

  @Test
  void madeUpIdsKeepTheOrderOfInserts() {
    List<Long> numbers = LongStream.range(0, 300).boxed().toList();
    project.runOn(numbers.stream().map(n -> Map.of("n", n)).toList(), step("insert", ""));
    assertThat(Values.elements(data("find", "")).stream().map(each -> field(each, "n")))
        .isEqualTo(numbers);
    assertThat(
            project.run(
                step("insert", "document: {n: new}"),
                step("find", "id: '{{ msg.objectId }}'"),
                "json-generator: {json: '{{ message.data[0].n }}'}"))
        .isEqualTo("new");
  }

  @Test
  void aggregates() {
    insertPeople();
    assertThat(
            Json.write(
                data(
                    "aggregate",
                    "query: [{$match: {age: {$gt: 1}}}, {$unwind: $tags}, {$group: {_id: $tags, fees: {$sum: $fee}, n: {$sum: 1}}}, {$set: {one: 1}}], sort: {n: -1}")))
        .isEqualTo(
            "[{\"_id\":\"y\",\"fees\":0.30,\"n\":2,\"one\":1},{\"_id\":\"x\",\"fees\":0.10,\"n\":1,\"one\":1}]");
  }

  @Test
  void sumsBeyond64Bits() {
    project.run(
        step(
            "insert",
            "document: [{n: 9000000000000000001}, {n: 9000000000000000002}, {n: text}, {}]"));
    assertThat(data("aggregate", "query: [{$group: {_id: null, n: {$sum: $n}}}]"))
        .isEqualTo(yaml("[{_id: null, n: 18000000000000000003}]"));
  }

  @Test
  void keepsLongNumbersApart() {
    project.run(
        step(
            "insert",
            "document: [{_oId: a, card: 89441000000000000001}, {_oId: b, card: 89441000000000000002}]"));
    project.run(
        step(
            "update",
            "query: {card: 89441000000000000002}, document: {$set: {card: 89441000000000000003}}"));
    assertThat(data("find", ""))
        .isEqualTo(
            yaml("[{_oId: a, card: 89441000000000000001}, {_oId: b, card: 89441000000000000003}]"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{$ne: null}", "{$regex: .}", "{}", "{x: null}", "$name"})
  void aValueIsNeverAnOperator(String hostile) {
    insertPeople();
    for (String step :
        List.of(
            step("find", "query: {name: '{{ message }}'}"),
            step(
                "find",
                "query: '{$or: [{tags: {$all: [{{ message }}]}}, {$expr: {$eq: [\"$name\", {{ message }}]}}]}'"),
            step("find", "query: '{{ {name: message} }}'"),
            step(
                "aggregate",
                "query: [{$set: {same: {$eq: [$name, '{{ message }}']}}}, {$match: {$or: [{same: true}, {name: '{{ message }}'}]}}]"))) {
      assertThat(ids(project.runOn(yaml(hostile), step))).as(step).isEmpty();
    }
  }

  @Test
  void keysOfDataStayAsTheyAre() {
    Object odd = Map.of("$set", Map.of("a.b", 1L, "", 2L), "\ufdd0\ufdd20", "$x");
    project.runOn(odd, step("update", "id: a, upsert: true, document: '{{ message }}'"));
    String count =
        step("update", "id: a, document: {$inc: {'by.{{ message }}': 1, 'in{{ message }}': 1}}");
    project.runOn("$a.b", count);
    project.runOn("$a.b", count);
    Map<String, Object> expected = new HashMap<>(Values.object((Map<?, ?>) odd));
    expected.putAll(Map.of("_oId", "a", "by", Map.of("$a.b", 2L), "in$a.b", 2L));
    assertThat(data("find", "")).isEqualTo(List.of(expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      insert    => document: [{_oId: new}, {_oId: b}]                 => There is already a document "b".
      insert    => document: '"text"'                                 => A document must be an object, but is "text".
      insert    => document: {n: 0.12345678901234567890123456789012345} => has more than 34 digits
      insert    => unique: age, document: {}                          => The documents "a" and "c" would have the same "age"
      update    => query: {}, document: {$inc: {home: 1}}             => Cannot run the update: Cannot apply $inc to a value of non-numeric type
      update    => query: {age: 36}, document: {age: 37}              => but 2 match. Put its fields under $set.
      update    => id: a, document: {$sett: {age: 37}}                => Unknown modifier: $sett
      update    => id: a, document: {$set: {_oId: z}}                 => _oId
      update    => id: a, document: {$set: '{{ message.none }}'}      => $set must be an object, but is null.
      update    => id: a, query: {age: 1}, upsert: true, document: {} => There is already a document "a".
      delete    => id: '{{ message.none }}'                           => The id is empty.
      delete    => query: '{{ NEWEMPTYOBJECT() }}'                    => would match every document
      delete    => query: {}, limit: '{{ message.none }}'             => "limit" must be a whole number
      delete    => query: {age: {$in: 36}}                            => such as $in without an array
      delete    => limit: 1                                           => main.yaml:2:30: object-store: Name the documents
      find      => query: {age: {$greater: 1}}                        => Cannot run the query: unknown operator: $greater
      find      => sort: {age: down}                                  => Sort by "age" with 1 for ascending
      find      => indexes: [tags.0]                                  => Expected a field such as email
      aggregate => query: [{$facet: {f: [{$out: t}]}}]                => $out is not available
      """)
  void refusesAndChangesNothing(String operation, String options, String error) {
    insertPeople();
    assertThat(project.failure(step(operation, options))).contains(error);
    assertThat(data("find", "")).isEqualTo(yaml(PEOPLE));
  }

  @Test
  void aUniqueKeyBindsEveryStepAndFollowsChanges() {
    project.run(step("find", "unique: [email, [shop, no]]"));
    project.run(
        step(
            "insert",
            "document: [{_oId: a, email: x, shop: 1, no: 1}, {_oId: b, shop: 1, no: 2}, {_oId: c}]"));
    assertThat(project.failure(step("update", "id: b, document: {$set: {no: 1.0}}")))
        .contains("same \"shop\" and \"no\"");
    assertThat(
            field(
                project.run(
                    "block: {steps: ["
                        + step("insert", "document: {email: [y, x]}")
                        + "], onError: []}"),
                "code"))
        .isEqualTo("duplicate");
    project.run(
        step("update", "id: a, document: {$set: {email: z}}"),
        step("insert", "id: d, document: {email: x}"));
    project.run(step("delete", "query: {email: z}"), step("insert", "id: e, document: {email: z}"));
    assertThat(ids(project.run(step("find", "query: {email: {$in: [x, z]}}")))).isEqualTo("de");
  }

  @Test
  void aUniqueKeyHoldsAmongManyDocumentsAtOnce() {
    project.runOn(numbered("a", 0, 1250), step("insert", ""));
    project.runOn(numbered("b", 1250, 1500), step("insert", "unique: n"));

    List<Object> clashesWithStored = numbered("c", 2000, 2230);
    clashesWithStored.addAll(numbered("c", 1249, 1250));
    List<Object> clashesWithItself = numbered("c", 2000, 2230);
    clashesWithItself.addAll(numbered("d", 2007, 2008));
    assertThatThrownBy(() -> project.runOn(clashesWithStored, step("insert", "")))
        .hasMessageContaining("\"a1249\" and \"c1249\"");
    assertThatThrownBy(() -> project.runOn(clashesWithItself, step("insert", "")))
        .hasMessageContaining("\"c2007\" and \"d2007\"");

    List<Object> wanted = new ArrayList<>(LongStream.range(1200, 2100).boxed().toList());
    Object found = project.runOn(wanted, step("find", "query: {n: {$in: '{{ message }}'}}"));
    assertThat(Values.elements(field(found, "data"))).hasSize(300);
  }

  private static List<Object> numbered(String prefix, long first, long end) {
    return LongStream.range(first, end)
        .<Object>mapToObj(n -> yaml("{_oId: " + prefix + n + ", n: " + n + "}"))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  @Test
  void documentsExpireUnlessTheyAreRenewed() {
    Instant start = Instant.parse("2020-01-01T00:00:00Z");
    project
        .freezeClock(start)
        .run(
            step(
                "insert",
                "unique: k, expireAfter: 1h, document: [{_oId: a, k: 1}, {_oId: b, k: 2}]"));
    project
        .freezeClock(start.plusSeconds(3599))
        .run(
            step("update", "id: a, document: {$set: {n: 1}}"),
            step("update", "id: b, expireAfter: 1h, document: {$set: {n: 1}}"));
    project.freezeClock(start.plusSeconds(3600));
    assertThat(ids(project.run(step("find", "query: {k: {$gt: 0}}")))).isEqualTo("b");
    project.run(step("insert", "document: {_oId: c, k: 1}"));
    assertThat(ids(project.freezeClock(start).run(step("find", ""))))
        .as("a is gone for good")
        .isEqualTo("bc");
  }

  @Test
  void parallelWritesAreAtomicAndFailOneByOne() {
    String steps =
        step(
                "insert",
                "document: [{_oId: 'own{{ message }}'}, {_oId: 'shared{{ MOD(message, 100) }}'}]")
            + ", "
            + step("update", "id: count, upsert: true, document: {$inc: {n: 1}}");
    assertThat(
            project.runOn(
                LongStream.range(0, 500).boxed().toList(),
                "for-each: {parallel: 64, onError: [], steps: [" + steps + "]}"))
        .isEqualTo(yaml("{total: 500, success: 100, failed: 400}"));
    assertThat(data("aggregate", "query: [{$group: {_id: null, all: {$sum: 1}, n: {$sum: $n}}}]"))
        .isEqualTo(yaml("[{_id: null, all: 201, n: 100}]"));
  }

  @Test
  void aFailedRunWritesNothingMore() {
    project.failure(
        "{log: {}, next: [bad, good]}",
        "{throw: {message: broken}, id: bad, next: []}",
        "{" + step("insert", "document: {}") + ", id: good}");
    assertThat(data("find", "")).isEqualTo(List.of());
  }
}
