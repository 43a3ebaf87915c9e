package dev.sluice.nodes.print.store;

import dev.sluice.nodes.print.pdf.Asset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads letters from any number of content sets, in any order, with one file open. */
public final class ContentReader implements AutoCloseable {
  private final LongFunction<Path> finder;
  private final Map<Long, Path> folders = new HashMap<>();
  private @Nullable SetReader open;
  private long openSet;

  /** The finder gives a set's folder. */
  public ContentReader(LongFunction<Path> finder) {
    this.finder = finder;
  }

  public Letter read(long set, long position) {
    Path folder = folder(set);
    return Letter.of(reader(set).at(position), name -> Asset.stored(folder.resolve(name)));
  }

  public RecordLayout layout(long set) {
    return RecordLayout.of(reader(set).header());
  }

  private Path folder(long set) {
    return folders.computeIfAbsent(set, finder::apply);
  }

  private SetReader reader(long set) {
    if (open == null || openSet != set) {
      close();
      open = SetReader.open(folder(set));
      openSet = set;
    }
    return open;
  }

  @Override
  public void close() {
    if (open != null) {
      open.close();
      open = null;
    }
  }
}
