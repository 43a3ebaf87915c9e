package dev.sluice.server.state;

import dev.sluice.api.documents.DocumentStores;
import dev.sluice.api.transaction.FailedFiles;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.project.Project;
import dev.sluice.server.rest.RestApi;

/** Puts the operations on state together. */
public final class StateApi {
  private StateApi() {}

  public static void addTo(RestApi rest, Project project) {
    Bookkeeper bookkeeper = project.service(Bookkeeper.class);
    new PositionsApi(new StoredPositions(bookkeeper), project.clock()).addTo(rest);
    new DocumentsApi(project.service(DocumentStores.class)).addTo(rest);
    new EventsApi(bookkeeper.events()).addTo(rest);
    new FailedFilesApi(project.service(FailedFiles.class), project.home()).addTo(rest);
  }
}
