package dev.sluice.engine.run;

import dev.sluice.api.transaction.Resource;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.graph.LoadedFlow;
import dev.sluice.engine.history.Recorder;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.secrets.Secrets;
import dev.sluice.engine.state.Saver;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** What runs need from their project. Any thread may call it. */
public interface Surroundings {
  Path home();

  /** Where Sluice keeps its own files. */
  Path stateFolder();

  Clock clock();

  Map<String, Object> globals();

  Map<String, String> environment();

  Secrets secrets();

  /** Writes the project's own state, which is durable by each commit point. */
  Saver saver();

  Bookkeeper bookkeeper();

  Recorder recorder();

  /** Whether runs are to leave nothing behind. */
  boolean isDryRun();

  /** A connection, or an error if there is none of that name or its settings are at fault. */
  Resource<?> connection(String name);

  /** A flow, or an error if there is none of that name or it is invalid. May read files. */
  LoadedFlow flow(String name);

  <T> T service(Class<T> type);

  void log(LogLine line);
}
