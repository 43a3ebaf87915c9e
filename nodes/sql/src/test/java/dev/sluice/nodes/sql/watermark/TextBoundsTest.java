package dev.sluice.nodes.sql.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextBoundsTest {

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sqliteScansNoTable(boolean zoned) throws SQLException {
    Bounds bounds = new TextBounds("seen", "2020-01-01 10:00:00", zoned);
    BigDecimal point = Points.of(LocalDateTime.parse("2020-01-01T10:00:00"));
    Floor floor = new Floor(point, true);
    List<String> conditions =
        List.of(
            bounds.between(floor, null).sql(),
            bounds.between(floor, point.add(BigDecimal.TEN)).sql(),
            bounds.between(floor, point.add(BigDecimal.valueOf(1_000_000))).sql(),
            bounds.beyond(point).sql(),
            " where " + bounds.unusable());

    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:");
        Statement statement = sqlite.createStatement()) {
      statement.execute("create table t (seen timestamp, note text)");
      statement.execute("create index t_seen on t (seen)");
      for (String condition : conditions) {
        StringBuilder plan = new StringBuilder();
        try (ResultSet steps =
            statement.executeQuery("explain query plan select * from t" + condition)) {
          while (steps.next()) {
            plan.append(steps.getString("detail"));
          }
        }
        assertThat(plan).as(condition).contains("INDEX t_seen").doesNotContain("SCAN");
      }
    }
  }
}
