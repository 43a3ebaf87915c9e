package dev.sluice.nodes.files;

import dev.sluice.api.Scope;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.Rejects;
import java.nio.file.Path;
import java.util.List;

/** The service that writes rejects, for {@code read} and {@code write-table}. */
public final class RejectsFiles implements Rejects.Factory {
  @Override
  public Rejects open(Path file, List<Column> columns, Scope scope) {
    return new RejectsFile(file, columns, false, scope);
  }

  @Override
  public Rejects openToAppend(Path file, List<Column> columns, Scope scope) {
    return new RejectsFile(file, columns, true, scope);
  }
}
