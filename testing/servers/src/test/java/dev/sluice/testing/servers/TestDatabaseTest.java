package dev.sluice.testing.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TestDatabaseTest {
  @ParameterizedTest
  @EnumSource
  void givesCellsAsText(Server server) {
    try (TestDatabase database = TestDatabase.create(server)) {
      database.execute(
          """
          create table prices (item varchar(10), price decimal(5, 2));
          insert into prices values ('łódź 🚤', 1.5), ('tea', null)
          """);

      assertThat(database.query("select * from prices"))
          .containsExactlyInAnyOrder(List.of("łódź 🚤", "1.50"), List.of("tea", "NULL"));
      assertThat(database.one("select count(*) from prices")).isEqualTo("2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void reportsAnErrorInALaterStatement(Server server) {
    try (TestDatabase database = TestDatabase.create(server)) {
      assertThatThrownBy(() -> database.execute("select 1; delete from missing"))
          .hasMessageContaining("missing");
    }
  }

  @ParameterizedTest
  @EnumSource
  void refusesAWrongPassword(Server server) {
    try (TestDatabase database = TestDatabase.create(server)) {
      assertThatThrownBy(() -> DriverManager.getConnection(database.url(), database.user(), "no"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).startsWith("28"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void isGoneAfterClose(Server server) {
    TestDatabase database = TestDatabase.create(server);
    database.close();

    assertThatThrownBy(database::connect).hasMessageContaining("Cannot connect");
  }
}
