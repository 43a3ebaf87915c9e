package dev.sluice.expressions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.Message;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Json;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonPathTest {
  private final Surroundings scope = new Surroundings();

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      $.control[?(@.step == 'DONE')]      => {"control": {"step": "DONE"}}        => true
      $.control[?(@.step == 'DONE')]      => {"control": {"step": "OPEN"}}        => false
      $.control[?(@.step == 'DONE')]      => {"control": null}                    => false
      $.control[?(@.step == 'DONE')]      => "text"                               => false
      $.[?(@.control.next != null)]       => {"control": {"next": 1}}             => true
      $.[?(@.control.next != null)]       => {"control": {"next": null}}          => false
      $.[?(@.control.next != null)]       => {"control": {}}                      => false
      $.[?(@.control.next != null)]       => {}                                   => false
      $.control.[?(@.start>= @.next)]     => {"control": {"start": 5, "next": 5}} => true
      $.control.[?(@.start>= @.next)]     => {"control": {"start": 4, "next": 5}} => false
      $[?(@.id == 73100000000000000019)]  => {"id": 73100000000000000018}         => false
      $[?(@.a\u00a0>\u00a01)]             => {"a": 2}                             => true
      $[?(@.a =~ /x\\(.*/)]               => {"a": "x(y"}                         => true
      $[?(@.tags contains 'a')]           => {"tags": ["a"]}                      => true
      $[?(@.tags.length() > 1)]           => {"tags": ["a", "b"]}                 => true
      $.a                                 => {"a": 0}                             => true
      $.a                                 => null                                 => false
      """)
  void holdsWhenItSelectsSomething(String path, String json, boolean holds) {
    assertThat(Expressions.condition(path).test(Message.of(Json.parse(json)), scope))
        .isEqualTo(holds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      $.a[0]            => {"a": [1.10]}                       => 1.10
      $.a[3]            => {"a": []}                           => null
      $.a[*].n          => {"a": [{"n": 1}, {}]}               => [1]
      $.b[*]            => {}                                  => []
      $.keys()          => {"a": 1}                            => ["a"]
      $.max()           => [-3, -2]                            => -2
      $.a[*].n.sum()    => {"a": [{"n": 0.1}, {"n": "0.2"}]}   => 0.3
      $.min()           => [1,33,56,77.8,66,10475,665464,1,0.01] => 0.01
      $.avg()           => [1,33,56,77.8,66,10475,665464,1,0.01] => 75130.42333333334
      $.stddev()        => [1,33,56,77.8,66,10475,665464,1,0.01] => 208739.83034832493
      $.length()        => [1,33,56,77.8,66,10475,665464,1,0.01] => 9
      """)
  void selects(String path, String json, String selected) {
    assertThat(Json.write(Expressions.selector(path).select(Json.parse(json)))).isEqualTo(selected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      data[0]          => must start with $
      $.a == 1         => belongs in a filter
      $[?(@.a > 1)     => not closed
      $[?(@.a = 1)]    => is not a JSONPath
      $.a.             => must not end with
      $.a.lenght()     => Did you mean "length"?
      """)
  void refusesAWrongPathAtLoad(String path, String error) {
    assertThatThrownBy(() -> Expressions.selector(path))
        .isInstanceOf(OptionException.class)
        .hasMessageContaining(error);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      $[?(@.qty > 5)]                    => true
      $[?(@.QTY == '12' && @['Net €'] < 1)] => true
      $[?(@.qty >= '100')]               => true
      $[?(@.zip == '42')]                => false
      $[?(@.day >= '2027-01-01')]        => true
      $[?(@.fax)]                        => false
      $[?(@.fax == null)]                => true
      $[?(@.zip != 'a@.b')]              => true
      $.zip                              => true
      """)
  void readsTheCellsOfARow(String path, boolean holds) {
    assertThat(Expressions.condition(path).test(new Message(), scope, row())).isEqualTo(holds);
  }

  @Test
  void refusesAColumnThatIsNotThere() {
    assertThatThrownBy(
            () -> Expressions.condition("$[?(@.qtty > 5)]").test(new Message(), scope, row()))
        .hasMessage("The rows have no column \"qtty\". Did you mean \"qty\"?");
  }

  private static RowItem row() {
    List<Column> columns = new ArrayList<>();
    Stream.of("qty", "Net €", "zip", "fax")
        .forEach(name -> columns.add(new Column(name, ColumnType.UNTYPED)));
    columns.add(new Column("day", ColumnType.of(ColumnType.Kind.DATE)));
    return new RowLayout(columns)
        .item(new Object[] {"12", "0.50", "0042", null, LocalDate.of(2027, 5, 1)});
  }
}
