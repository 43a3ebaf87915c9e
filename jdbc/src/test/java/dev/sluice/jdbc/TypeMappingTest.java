package dev.sluice.jdbc;

import static dev.sluice.jdbc.Sessions.connections;
import static dev.sluice.jdbc.Sessions.select;
import static dev.sluice.jdbc.Sessions.settings;
import static dev.sluice.jdbc.Sessions.write;

import dev.sluice.api.rows.Batch;
import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Values;
import dev.sluice.testing.servers.Server;
import dev.sluice.testing.servers.TestDatabase;
import java.nio.file.Path;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each line is a declaration, a literal, the type with size and scale, and the value read. */
class TypeMappingTest {
  @TempDir Path home;

  @Test
  void postgres() {
    try (TestDatabase database = TestDatabase.create(Server.POSTGRESQL)) {
      database.execute("create type \"Mood\" as enum ('ok')");
      assertMapping(
          settings(database),
          """
          smallint | -32768 | INTEGER 16 | Long -32768
          bigint | 9223372036854775807 | INTEGER 64 | Long 9223372036854775807
          numeric(14,7) | 0.000425 | DECIMAL 14 7 | BigDecimal 0.0004250
          numeric(3,-2) | 12300 | DECIMAL 5 0 | BigDecimal 12300
          numeric | 'NaN' | DECIMAL | Double NaN
          real | 0.1 | FLOAT 32 | Double 0.1
          float8 | '-Infinity' | FLOAT 64 | Double -Infinity
          boolean | false | BOOLEAN | Boolean false
          varchar(5) | 'é' | TEXT 5 | String é
          varchar | 'é' | TEXT | String é
          bytea | '\\x00ff' | BYTES | byte[] AP8=
          date | '2027-05-01' | DATE | LocalDate 2027-05-01
          date | '0044-03-15 BC' | DATE | LocalDate -0043-03-15
          date | '10000-01-01' | DATE | LocalDate +10000-01-01
          date | 'infinity' | DATE | String infinity
          time | '24:00' | TIME 6 | String 24:00:00
          timestamp(3) | '2027-09-26 03:00:00.12' | TIMESTAMP 3 | LocalDateTime 2027-09-26T03:00:00.12
          timestamptz | '2027-05-01 12:00+02' | TIMESTAMP_WITH_ZONE 6 | OffsetDateTime 2027-05-01T10:00:00Z
          jsonb | '[1]' | JSON | String [1]
          text[] | array['x,y', null, ''] | OTHER | String {"x,y",NULL,""}
          bit(4) | '1010' | OTHER | String 1010
          "Mood" | 'ok' | OTHER | String ok
          """);
    }
  }

  @Test
  void mariaDb() {
    try (TestDatabase database = TestDatabase.create(Server.MARIADB)) {
      assertMapping(
          settings(database),
          """
          tinyint(1) | 5 | INTEGER 8 | Long 5
          int unsigned | 4294967295 | INTEGER 64 | Long 4294967295
          int(5) zerofill | 42 | INTEGER 64 | Long 42
          bigint unsigned | 18446744073709551615 | DECIMAL 20 0 | BigDecimal 18446744073709551615
          bit(1) | 1 | INTEGER 16 | Long 1
          bit(4) | b'1010' | INTEGER 16 | Long 10
          bit(64) | ~0 | DECIMAL 20 0 | BigDecimal 18446744073709551615
          year | 2027 | INTEGER 16 | Long 2027
          decimal(14,7) | 3 | DECIMAL 14 7 | BigDecimal 3.0000000
          decimal(5,0) unsigned | 99999 | DECIMAL 5 0 | BigDecimal 99999
          float | 1234567.5 | FLOAT 32 | Double 1234567.5
          double | 0.1 | FLOAT 64 | Double 0.1
          varchar(5) | '東京' | TEXT 5 | String 東京
          varchar(5) collate utf8mb4_bin | 'a' | TEXT 5 | String a
          varchar(5) character set latin1 | 'é' | TEXT 5 | String é
          text | 'a' | TEXT | String a
          enum('a','bcd') | 'a' | TEXT 3 | String a
          varbinary(2) | x'00ff' | BYTES 2 | byte[] AP8=
          blob | x'00ff' | BYTES | byte[] AP8=
          date | '2027-05-01' | DATE | LocalDate 2027-05-01
          date | '0000-00-00' | DATE | String 0000-00-00
          date | '2026-04-00' | DATE | String 2026-04-00
          datetime | '0000-00-00' | TIMESTAMP 0 | String 0000-00-00 00:00:00
          datetime | '2026-00-00 10:00' | TIMESTAMP 0 | String 2026-00-00 10:00:00
          datetime(6) | '2027-09-26 03:00:00.000012' | TIMESTAMP 6 | LocalDateTime 2027-09-26T03:00:00.000012
          timestamp | '2027-09-26 03:00' | TIMESTAMP 0 | LocalDateTime 2027-09-26T03:00:00
          time(3) | '10:00:00.05' | TIME 3 | LocalTime 10:00:00.05
          time | '00:00:00' | TIME 0 | LocalTime 00:00:00
          time | '-838:59:59' | TIME 0 | String -838:59:59
          time | '25:00:00' | TIME 0 | String 25:00:00
          json | '[1]' | JSON | String [1]
          uuid | '123e4567-e89b-12d3-a456-426614174000' | OTHER | String 123e4567-e89b-12d3-a456-426614174000
          inet6 | '::1' | TEXT 39 | String ::1
          """);
    }
  }

  @Test
  void mariaDbsTextProtocol() {
    try (TestDatabase database = TestDatabase.create(Server.MARIADB)) {
      assertMapping(
          settings(database.url() + "&useServerPrepStmts=false&user=sluice&password=sluice"),
          """
          date | '2026-04-00' | DATE | String 2026-04-00
          datetime | '0000-00-00' | TIMESTAMP 0 | String 0000-00-00 00:00:00
          datetime | '2027-09-26 03:00' | TIMESTAMP 0 | LocalDateTime 2027-09-26T03:00:00
          time | '25:00:00' | TIME 0 | String 25:00:00
          """);
    }
  }

  @Test
  void sqlite() {
    assertMapping(
        settings("jdbc:sqlite:"),
        """
        integer | 9007199254740993 | INTEGER 64 | Long 9007199254740993
        integer | 'many' | INTEGER 64 | String many
        DECIMAL REAL(10,2) | 3 | DECIMAL 10 2 | BigDecimal 3.00
        numeric(10,2) | 0.125 | DECIMAL 10 2 | Double 0.125
        real | 0.1 | FLOAT 64 | Double 0.1
        boolean | 1 | BOOLEAN | Boolean true
        boolean | 5 | BOOLEAN | Long 5
        nvarchar(2) | 'longer' | TEXT | String longer
        date | '2027-05-01' | DATE | LocalDate 2027-05-01
        date | '' | DATE | String
        datetime | '2027-09-26 03:00:00' | TIMESTAMP | LocalDateTime 2027-09-26T03:00:00
        datetime | 1700000000 | TIMESTAMP | Long 1700000000
        JSON TEXT | '[1]' | JSON | String [1]
        blob | x'00ff' | BYTES | byte[] AP8=
        /* none */ | 1.5 | ANY | Double 1.5
        """);
  }

  @Test
  void duckDb() {
    assertMapping(
        settings("jdbc:duckdb:"),
        """
        utinyint | 255 | INTEGER 16 | Long 255
        uinteger | 4294967295 | INTEGER 64 | Long 4294967295
        ubigint | 18446744073709551615 | DECIMAL 20 0 | BigDecimal 18446744073709551615
        hugeint | -73100000000000000019 | DECIMAL 39 0 | BigDecimal -73100000000000000019
        decimal(38,2) | 3 | DECIMAL 38 2 | BigDecimal 3.00
        float | 0.1 | FLOAT 32 | Double 0.1
        boolean | true | BOOLEAN | Boolean true
        varchar | 'é' | TEXT | String é
        blob | '\\x00\\xff' | BYTES | byte[] AP8=
        date | '0044-03-15 (BC)' | DATE | LocalDate -0043-03-15
        timestamp_ns | '-infinity' | TIMESTAMP 9 | String -infinity
        date | 'infinity' | DATE | String infinity
        time | '10:00:00.05' | TIME 6 | LocalTime 10:00:00.05
        time | '24:00:00' | TIME 6 | String 24:00:00
        timestamp | '2027-09-26 03:00:00.000012' | TIMESTAMP 6 | LocalDateTime 2027-09-26T03:00:00.000012
        timestamp | '1500-01-01 00:00:00.5' | TIMESTAMP 6 | LocalDateTime 1500-01-01T00:00:00.5
        timestamp | '-infinity' | TIMESTAMP 6 | String -infinity
        timestamp_s | '2027-09-26 03:00:00' | TIMESTAMP 0 | LocalDateTime 2027-09-26T03:00:00
        timestamp_ns | '2027-09-26 03:00:00.123456789' | TIMESTAMP 9 | LocalDateTime 2027-09-26T03:00:00.123456789
        timestamptz | '2027-09-26 03:00:00' | TIMESTAMP_WITH_ZONE 6 | OffsetDateTime 2027-09-26T03:00:00Z
        timestamptz | '2027-04-03 14:30:00' | TIMESTAMP_WITH_ZONE 6 | OffsetDateTime 2027-04-03T14:30:00Z
        timestamptz | 'infinity' | TIMESTAMP_WITH_ZONE 6 | String infinity
        json | '[1]' | JSON | String [1]
        varchar[] | ['x,y', null, ''] | OTHER | String ['x,y', NULL, '']
        struct(a int) | {a: 1} | OTHER | String {'a': 1}
        interval | '1 day' | OTHER | String 1 day
        enum('a', 'b') | 'b' | TEXT | String b
        uuid | '123e4567-e89b-12d3-a456-426614174000' | OTHER | String 123e4567-e89b-12d3-a456-426614174000
        """);
  }

  @Test
  void anyOtherDriver() {
    assertMapping(
        settings("jdbc:h2:mem:"),
        """
        int | 1 | INTEGER 32 | Long 1
        decimal(10,2) | 3 | DECIMAL 10 2 | BigDecimal 3.00
        decfloat | 0.125 | DECIMAL | BigDecimal 0.125
        real | 0.1 | FLOAT 32 | Double 0.1
        varchar(5) | 'é' | TEXT 5 | String é
        clob | 'é' | TEXT | String é
        blob | x'00ff' | BYTES | byte[] AP8=
        timestamp | '2027-09-26 03:00:00' | TIMESTAMP 6 | LocalDateTime 2027-09-26T03:00:00
        """);
  }

  /** Each value is also written again into a column of the type that its dialect declares. */
  private void assertMapping(ConnectionSettings settings, String table) {
    Session session = connections(home, settings).resource("db").open();
    SoftAssertions softly = new SoftAssertions();
    for (String line : table.lines().toList()) {
      String[] cells = line.split(" \\| ", -1);
      write(session, "create temporary table t (n int, v " + cells[0] + ")");
      write(session, "insert into t values (1, " + cells[1] + "), (2, null)");
      ColumnType type = null;
      try (QueryRows rows = select(session, "select v from t order by n")) {
        type = rows.columns().get(0).type();
        Batch batch = rows.next();
        softly
            .assertThat(describe(type) + " | " + describe(batch.row(0)[0]))
            .as(line)
            .isEqualTo(cells[2] + " | " + cells[3]);
        softly.assertThat(batch.row(1)[0]).as(line).isNull();
      } catch (RuntimeException e) {
        softly.fail(line + ": " + e);
      }
      write(session, "drop table t");
      if (type != null && type.declared() != null) {
        write(session, "create temporary table t (v " + type.declared().sql() + ")");
        write(session, "insert into t values (" + cells[1] + ")");
        write(session, "drop table t");
      }
    }
    session.close();
    softly.assertAll();
  }

  private static String describe(ColumnType type) {
    return (type.kind() + " " + type.size() + " " + type.scale())
        .replace(" " + ColumnType.OPEN, "");
  }

  private static String describe(Object value) {
    return value == null
        ? "null"
        : (value.getClass().getSimpleName() + " " + Values.text(value)).strip();
  }
}
