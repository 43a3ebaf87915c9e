package dev.sluice.nodes.sql.cron.wizard;

import dev.sluice.api.Suggestions;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.rows.Column;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Finds the thing that a user has named. */
public final class Names {
  private Names() {}

  /**
   * The candidate with that name, in another case if there is no better.
   *
   * @param lack starts the refusal, as in {@code There is no table}
   * @throws OptionException if there is none
   */
  public static <T> T find(
      String wanted, List<T> candidates, Function<T, String> name, String lack) {
    return candidates.stream()
        .filter(candidate -> name.apply(candidate).equalsIgnoreCase(wanted))
        .min(Comparator.comparing(candidate -> !name.apply(candidate).equals(wanted)))
        .orElseThrow(() -> unknown(wanted, candidates.stream().map(name).toList(), lack));
  }

  public static Column column(String wanted, Table table, List<Column> columns) {
    return find(wanted, columns, Column::name, table.label() + " has no column");
  }

  static OptionException unknown(String wanted, List<String> known, String lack) {
    return new OptionException(lack + " \"" + wanted + "\"." + Suggestions.forName(wanted, known));
  }
}
