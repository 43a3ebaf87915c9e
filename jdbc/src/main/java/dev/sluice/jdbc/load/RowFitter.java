package dev.sluice.jdbc.load;

import dev.sluice.api.rows.ColumnType;
import dev.sluice.api.value.Misfit;
import java.util.List;

/** Turns a row into the values that its table stores, in the order of the plan. */
final class RowFitter {
  private final List<Plan.Pairing> pairings;
  private final int[] indexes;
  private final Fit[] fits;
  private final boolean[] keys;
  private final int width;

  /** Fitted rows have room for some more values at their end. */
  RowFitter(Plan plan, Loading loading, int spare) {
    pairings = plan.pairings();
    indexes = new int[pairings.size()];
    fits = new Fit[pairings.size()];
    keys = new boolean[pairings.size()];
    width = pairings.size() + spare;
    for (int i = 0; i < fits.length; i++) {
      Plan.Pairing pairing = pairings.get(i);
      ColumnType from = pairing.from().type();
      Fit fit = loading.fit(from, pairing.to());
      indexes[i] = pairing.index();
      // Text that was decoded from bytes is whole; an escape in JSON or a script's cut may not be.
      fits[i] = from.kind() == ColumnType.Kind.ANY ? fit.then(Fit::wholeCharacters) : fit;
      keys[i] = plan.keys().contains(pairing.to().name());
    }
  }

  /**
   * The values to send.
   *
   * @throws Misfit that names the column
   */
  Object[] fit(Object[] row) {
    Object[] values = new Object[width];
    int i = 0;
    try {
      for (; i < fits.length; i++) {
        Object value = row[indexes[i]];
        values[i] = value == null ? null : fits[i].apply(value);
        if (values[i] == null && keys[i]) {
          throw new Misfit("a key cannot be empty");
        }
      }
    } catch (Misfit misfit) {
      throw new Misfit(Refusal.about(List.of(pairings.get(i).from().name()), misfit.getMessage()));
    }
    return values;
  }
}
