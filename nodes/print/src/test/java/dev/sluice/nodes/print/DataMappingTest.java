package dev.sluice.nodes.print;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DataMappingTest extends PrintTest {
  @Test
  void rowsWithOneKeyFormARecordWhereverTheyStand() {
    project.put("data.csv", "id;name;item\n9;Zoe;tea\n007;Bob;\n7;Ada;jam\n9;ignored;milk\n");
    project.put("mapping.yaml", "groupBy: ID\ndetails: {lines: [item]}");

    assertThat(
            print(
                    "{{id}} {{name}}:{{#lines}} {{-index}}.{{item}}{{/lines}}{{^lines}} nothing{{/lines}}")
                .pages())
        .containsExactly("9 Zoe: 1.tea 2.milk", "007 Bob: nothing", "7 Ada: 1.jam");
  }

  @Test
  void fieldsSeeTheDetailsAndEarlierFields() {
    project.put("data.csv", "id;price\n1;1.50\n1;2.25\n");
    project.put(
        "mapping.yaml",
        """
        columns: {price: decimal}
        groupBy: [id]
        details: {lines: [price]}
        fields:
          total: {jsonata: $sum($item.lines.price)}
          double: "{{ MULTIPLY(item.total, 2) }}"
        """);

    assertThat(print("{{price}} {{total}} {{double | number 0.00}}").pages())
        .containsExactly("1.50 3.75 7.50");
  }

  @Test
  void jsonKeepsItsNesting() {
    project.put(
        "data.json", "{\"all\": [{\"to\": {\"city\": \"Oslo\"}, \"tags\": [\"a\", null, \"b\"]}]}");
    project.put("mapping.yaml", "records: $.all");
    template("{{to.city}}{{to.zip}} {{#tags}}[{{.}}]{{/tags}}");
    project.run(MAP.replace("csv", "json"), RENDER, JOB, OUTPUT);

    assertThat(pdf("out.pdf").pages()).containsExactly("Oslo [a][][b]");
  }

  @Test
  void badRowsMayGoToRejects() {
    project
        .put("data.csv", "id\n1\nseven\n")
        .put("mapping.yaml", "columns: {id: integer}\nrejects: bad.csv");

    assertThat(print("{{id}}").pages()).containsExactly("1");
    assertThat(project.text("bad.csv")).contains("seven", "data.csv:3");
  }

  @Test
  void mistakesNameTheirPlaceAndLeaveNoSet() {
    project.put("data.csv", "id,name\n1,Ada\n,Bob\n");

    assertThat(failureWith("format: csv\ngroupby: id"))
        .contains("mapping.yaml:2:1", "Did you mean \"groupBy\"?");
    assertThat(failureWith("groupBy: nam"))
        .contains("data.csv:2", "no column \"nam\"", "Did you mean \"name\"?");
    assertThat(failureWith("groupBy: id")).contains("data.csv:3: the row has no id");
    assertThat(failureWith("columns: {name: integer}")).contains("data.csv:2", "\"Ada\"");
    assertThat(failureWith("fields: {x: '{{ MULTIPLY(item.name, 2) }}'}"))
        .contains("data.csv:2: field \"x\"");
    assertThat(project.files(".sluice/sets")).isEmpty();
  }

  private String failureWith(String mapping) {
    return project.put("mapping.yaml", mapping).failure(MAP);
  }
}
