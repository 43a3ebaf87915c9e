package dev.sluice.nodes.sql.table;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a database of its own. */
abstract class TargetTest {
  /** More rows than are read before the first is written. */
  static final int MANY = 5000;

  @TempDir Path folder;
  Target db;

  void use(Product product, String... statements) {
    db = new Target(product, folder);
    if (statements.length > 0) {
      db.execute(statements);
    }
  }

  @AfterEach
  void dropDatabase() {
    db.close();
  }
}
