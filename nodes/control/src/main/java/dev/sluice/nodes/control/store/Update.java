package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.backend.Utils;
import de.bwaldvogel.mongo.bson.Decimal128;
import de.bwaldvogel.mongo.bson.Document;
import dev.sluice.api.FlowException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** MongoDB's update of one document, by operators or by a replacement. */
record Update(Document change, boolean upsert) {

  boolean replaces() {
    return !Code.hasOperators(change);
  }

  /**
   * Changes a document in place.
   *
   * @param query which it matches, for the positional operator
   */
  void applyTo(Document document, Document query) {
    Object id = document.get(Documents.ID);
    new Workbench(document).update(query, exact());
    setWideNumbers(document);
    if (!Objects.equals(id, document.get(Documents.ID))) {
      throw new FlowException("An update cannot change \"_oId\".");
    }
  }

  /** What an upsert inserts: the query's fixed values with the change applied. */
  Document newDocument(@Nullable String id, Document query) {
    Document selector = id == null ? query : query.clone().append(Documents.ID, id);
    Document made = new Workbench(null).update(selector, exact());
    return Documents.identified(id == null ? made.get(Documents.ID) : id, made);
  }

  /** A copy that computes in decimals, as the library lets 64-bit integers wrap around. */
  private Document exact() {
    Document copy = change.cloneDeeply();
    for (String operator : List.of("$inc", "$mul")) {
      if (copy.get(operator) instanceof Document fields) {
        fields.replaceAll(
            (path, operand) ->
                operand instanceof Long whole ? Decimal128.fromNumber(whole) : operand);
      }
    }
    return copy;
  }

  /** The library leaves a value in place if the new one is the same in floating point. */
  private void setWideNumbers(Document document) {
    if (change.get("$set") instanceof Document fields) {
      fields.forEach(
          (path, value) -> {
            boolean mayHoldOne =
                value instanceof Number || value instanceof Document || value instanceof List;
            if (mayHoldOne && !path.contains(".$")) {
              Utils.changeSubdocumentValue(document, path, value);
            }
          });
    }
  }
}
