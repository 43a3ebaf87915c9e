package dev.sluice.nodes.control.store;

import de.bwaldvogel.mongo.MongoDatabase;
import de.bwaldvogel.mongo.backend.AbstractMongoCollection;
import de.bwaldvogel.mongo.backend.ArrayFilters;
import de.bwaldvogel.mongo.backend.CollectionOptions;
import de.bwaldvogel.mongo.backend.CursorRegistry;
import de.bwaldvogel.mongo.backend.DocumentWithPosition;
import de.bwaldvogel.mongo.backend.QueryResult;
import de.bwaldvogel.mongo.backend.aggregation.Aggregation;
import de.bwaldvogel.mongo.backend.memory.MemoryDatabase;
import de.bwaldvogel.mongo.bson.Document;
import de.bwaldvogel.mongo.oplog.NoopOplog;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A collection of one document or none, since the library applies updates only to collections. */
final class Workbench extends AbstractMongoCollection<Boolean> {

  private static final CursorRegistry NO_CURSORS = new CursorRegistry();
  private static final MongoDatabase NO_OTHERS = new MemoryDatabase("sluice", NO_CURSORS);
  private static final CollectionOptions OPTIONS = CollectionOptions.withIdField(Documents.ID);

  private @Nullable Document document;

  Workbench(@Nullable Document document) {
    super(NO_OTHERS, "store", OPTIONS, NO_CURSORS);
    this.document = document;
  }

  /** Updates the document, or without one upserts it. */
  Document update(Document query, Document change) {
    updateDocuments(query, change, ArrayFilters.empty(), false, true, NoopOplog.get());
    return Objects.requireNonNull(document);
  }

  static Stream<Document> aggregate(List<Document> pipeline, Stream<Document> documents) {
    return Aggregation.fromPipeline(
            pipeline, name -> NO_OTHERS, NO_OTHERS, new Workbench(null), NoopOplog.get())
        .runStagesAsStream(documents);
  }

  @Override
  protected QueryResult matchDocuments(
      Document query, Document orderBy, int skip, int limit, int batchSize, Document fields) {
    return new QueryResult(document == null ? List.of() : List.of(document));
  }

  @Override
  public void addDocument(Document upserted) {
    document = upserted;
  }

  @Override
  protected Boolean addDocumentInternal(Document added) {
    document = added;
    return true;
  }

  @Override
  protected @Nullable Document getDocument(Boolean position) {
    return document;
  }

  @Override
  protected Boolean findDocumentPosition(Document sought) {
    return true;
  }

  @Override
  protected Stream<DocumentWithPosition<Boolean>> streamAllDocumentsWithPosition() {
    return Stream.ofNullable(document).map(only -> new DocumentWithPosition<>(only, true));
  }

  @Override
  protected void handleUpdate(Boolean position, Document before, Document after) {
    document = after;
  }

  @Override
  protected void removeDocument(Boolean position) {
    document = null;
  }

  @Override
  public int count() {
    return document == null ? 0 : 1;
  }

  @Override
  protected boolean tracksDataSize() {
    return false;
  }

  @Override
  protected int getDataSize() {
    return 0;
  }

  @Override
  protected void updateDataSize(int change) {}
}
