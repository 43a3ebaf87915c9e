package dev.sluice.formats;

import static dev.sluice.formats.Samples.input;
import static dev.sluice.formats.Samples.places;
import static dev.sluice.formats.Samples.show;
import static dev.sluice.formats.Samples.table;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.api.FlowException;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.ReadSettings;
import dev.sluice.formats.spi.Structure;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
  private static final Charset UTF_8 = StandardCharsets.UTF_8;
  private static final String CLEAN =
      "[{'id':'1','city':'Köln, Nord','qty':'5'},{'id':'2','city':'Graz','qty':null}]";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,city,qty\n1,\"Köln, Nord\",5\n2,Graz,\n",
        "\uFEFFid,city,qty\r\n1,\"Köln, Nord\",5\r\n2,Graz,",
        "id,city,qty\r1,\"Köln, Nord\",5\r2,Graz,\r",
        "id;city;qty\n1;Köln, Nord;5\n2;Graz;\n",
        "\"id\";\"city\";\"qty\"\n\"1\";\"Köln, Nord\";\"5\"\n\"2\";\"Graz\";\n",
        "id\tcity\tqty\n1\tKöln, Nord\t5\n2\tGraz\t\n",
        "id|city|qty\n1|Köln, Nord|5\n2|Graz|\n",
        "sep=;\nid;city;qty\n1;Köln, Nord;5\n2;Graz;\n",
        "sep=,\r\nid,city,qty\n1,\"Köln, Nord\",5\n2,Graz,\n",
        "id, city, qty\n1, \"Köln, Nord\", 5\n2, Graz, \n",
        "id ,city\u00a0,qty \n1,\"Köln, Nord\",5\n2,Graz,\n",
        "id,city,qty,\n1,\"Köln, Nord\",5,\n2,Graz,,\n",
        "\n\nid,city,qty\n\n1,\"Köln, Nord\",5\n  \n,,\n2,Graz,\n,,\n\n",
        "Stock,,\n,,\nid,city,qty\n1,\"Köln, Nord\",5\n2,Graz,\n",
        "Stock\nid,city,qty\n1,\"Köln, Nord\",5\n2,Graz,\n",
        "Stock, March\nid;city;qty\n1;Köln, Nord;5\n2;Graz;\n",
        "# Source: shop\nExported:,2027-03-15\nid,city,qty\n1,\"Köln, Nord\",5\n2,Graz,\n",
        ",Stock,,\n,id,city,qty\n,1,\"Köln, Nord\",5\n,2,Graz,\n"
      })
  void ordinarySpellingsReadAlike(String content) {
    assertThat(read(content)).isEqualTo(CLEAN);
  }

  @Test
  void cellsStayAsTheyAre() {
    assertThat(read("a,b,c\n0042,\"\", x \nNA,pipe 3\" long,#1\n"))
        .isEqualTo("[{'a':'0042','b':'','c':' x '},{'a':'NA','b':'pipe 3\\' long','c':'#1'}]");
  }

  @Test
  void anEmptyLineInASingleColumnIsNull() {
    assertThat(read("a\n\n\"\"\nx\n\n")).isEqualTo("[{'a':null},{'a':''},{'a':'x'},{'a':null}]");
  }

  @Test
  void aSingleColumnMayHoldOtherSeparators() {
    assertThat(read("tags\nred;green;blue\nold;new;used\n"))
        .isEqualTo("[{'tags':'red;green;blue'},{'tags':'old;new;used'}]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name\nSmith, John\nDoe, Jane\n",
        "full name\nSmith,John\nDoe,Jane\n",
        "amount\n1,5\n2,5\n",
        "a,b\nx,y,z\nu,v,3\n"
      })
  void aRowIsNeverTakenForTheHeader(String content) {
    assertThatThrownBy(() -> read(content))
        .hasMessageStartingWith("in.csv:2: the row has")
        .hasMessageContaining("skipLines");
  }

  @Test
  void aHeaderMayHoldNumbersAndStartWithoutAName() {
    assertThat(read(",2026,2027\nnorth,low,high\n"))
        .isEqualTo("[{'column1':'north','2026':'low','2027':'high'}]");
  }

  @Test
  void aDatedTitleMayBeAsWideAsItsTable() {
    assertThat(read("Exported,2027-03-01\n\nid,name\n1,a\n")).isEqualTo("[{'id':'1','name':'a'}]");
    assertThat(read("region,2027\n\nnorth,none\nsouth,3\n")).startsWith("[{'region':'north'");
  }

  @Test
  void rowsKnowTheLineOnWhichTheyStart() {
    Table table = table(input("in.csv", "Stock,\n\nid,note\n1,\"a\r\nb\"\n\n2,c\n"));
    assertThat(places(table.rows())).containsExactly("in.csv:4", "in.csv:7");
    assertThat(table.remarks()).containsExactly("in.csv: the header is in line 3, below a title.");
  }

  @Test
  void faultsNameTheirLine() {
    assertFails("a,b\n1,2\n3\n", "in.csv:3: the row has 1 cell, but the header has 2: \"3\".");
    assertFails("a,b\n1,2\nnut, bolt,\n", "in.csv:3: the row has 3 cells");
    assertFails("id,tel,tel \n1,2,3\n", "in.csv:1: two columns are named \"tel\"");
    assertFails("a,b\n1,\"open\n2,3\n", "in.csv:2: a quote opens in this row");
    assertFails("a, b\n1, \"open\n2, 3\n", "in.csv:2: a quote opens in this row");
    assertFails("a,b\n1,\"3\" pipe\"\n", "in.csv:2: text follows the closing quote");
    assertFails("a, b\n1, \"3\" pipe\"\n", "in.csv:2: text follows the closing quote");
    assertFails("Who,,What,\nid,name,qty,day\n1,a,2,b\n", "in.csv:1: column 2 has values but no");
    assertFails("a,b,\n" + "1,2,\n".repeat(50) + "1,2,x\n", "in.csv:52: \"x\" is in column 3");
    assertFails("a,b;c\n1,2;3\n", "in.csv: the cells may be separated by \",\" or by \";\"");
  }

  @Test
  void limitsAreStated() {
    assertFails("a,b\n1,\"" + "x".repeat(17_000_000), "in.csv:2: the row is longer than 16");
    assertFails("a,".repeat(20_000), "in.csv:1: there are more than 16384 columns");
  }

  @Test
  void aByteOrderMarkPicksTheEncoding() {
    byte[] bytes = "\uFEFFa\tb\nKöln\t€\n".getBytes(StandardCharsets.UTF_16LE);
    assertThat(show(table(Input.of("in.txt", bytes)))).isEqualTo("[{'a':'Köln','b':'€'}]");
  }

  @Test
  void aWrongEncodingIsNamedWithItsLine() {
    Charset windows = Charset.forName("windows-1252");
    Input input = Input.of("in.csv", ("a\n" + "x\n".repeat(9000) + "€\n").getBytes(windows));
    assertThatThrownBy(() -> show(table(input)))
        .hasMessageStartingWith("in.csv:9002: the bytes are not text in UTF-8. Set \"encoding\"");
    assertThat(show(table(input, ReadSettings.DEFAULT.withEncoding(windows)))).endsWith("'€'}]");
    Input unmarked = Input.of("in.csv", "a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE));
    assertThatThrownBy(() -> table(unmarked)).hasMessageContaining("\"encoding\"");
  }

  @Test
  void withoutAHeaderColumnsAreNamedInOrder() {
    var settings = new ReadSettings(null, UTF_8, false, null, List.of("id"), Structure.NONE, false);
    assertThat(show(table(input("in.csv", "1,\"a;b\"\n2,\"c;d\"\n"), settings)))
        .isEqualTo("[{'id':'1','column2':'a;b'},{'id':'2','column2':'c;d'}]");
  }

  @Test
  void declaredNamesFindTheHeaderButNeverARow() {
    var settings =
        new ReadSettings(null, UTF_8, true, null, List.of("name"), Structure.NONE, false);
    assertThat(show(table(input("in.csv", "Who,,What\nid,Name,kind\n1,a,b\n"), settings)))
        .isEqualTo("[{'id':'1','Name':'a','kind':'b'}]");
    assertThat(show(table(input("in.csv", "field,type\nname,text\n"), settings)))
        .isEqualTo("[{'field':'name','type':'text'}]");
  }

  @Test
  void skipLinesSettlesATitle() {
    var settings = new ReadSettings(null, UTF_8, true, 1, List.of(), Structure.NONE, false);
    assertThat(show(table(input("in.csv", "\"Q1\" stock\na;b\nx;y\n"), settings)))
        .isEqualTo("[{'a':'x','b':'y'}]");
  }

  private static String read(String content) {
    return show(table(input("in.csv", content)));
  }

  private static void assertFails(String content, String start) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(FlowException.class)
        .hasMessageStartingWith(start);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\r\n1,2\r\n\u001A", "a,b\n1,2\u001A", "a,b\n1,\"2\"\u001A\u001A"})
  void dropsTheMarkWithWhichOldProgramsEndAFile(String content) {
    assertThat(Samples.show(Samples.table(Samples.input("in.csv", content))))
        .isEqualTo("[{'a':'1','b':'2'}]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,2\n", "\uFEFFa,b\n1,2\n", "\uFEFF\"a\",\"b\"\n1,2\n"})
  void takesNoRepeatedHeaderForARow(String content) {
    Table joined = Samples.table(Samples.input("in.csv", content + content));
    assertThatThrownBy(() -> Samples.show(joined))
        .hasMessageContainingAll("in.csv:3", "repeats the header");
  }
}
