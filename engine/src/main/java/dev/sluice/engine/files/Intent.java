package dev.sluice.engine.files;

import dev.sluice.api.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a commit that moves progress notes beforehand, so that recovery can finish it exactly once.
 *
 * @param receipt decides whether the commit took place. Without one, noting the intent does.
 * @param pending the marks and events to store, unless the receipt holds them
 * @param claims those that nobody may use until the commit is settled
 * @param endsRun whether deleted files are then gone for good
 */
public record Intent(
    @Nullable Receipt receipt, String pending, List<String> claims, boolean endsRun) {

  /**
   * Where a receipt is.
   *
   * @param address of the database, as another profile may give the connection's name to another
   */
  public record Receipt(String connection, String address, String id) {}

  List<Object> fields() {
    List<String> where =
        receipt == null ? List.of() : List.of(receipt.connection, receipt.address, receipt.id);
    return List.of(where, pending, claims, endsRun);
  }

  static Intent of(List<?> fields) {
    List<String> where = texts(fields.get(0));
    return new Intent(
        where.isEmpty() ? null : new Receipt(where.get(0), where.get(1), where.get(2)),
        (String) fields.get(1),
        texts(fields.get(2)),
        (Boolean) fields.get(3));
  }

  private static List<String> texts(Object array) {
    return Values.elements(array).stream().map(String.class::cast).toList();
  }
}
