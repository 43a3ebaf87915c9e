package dev.sluice.nodes.print.store;

import dev.sluice.api.FlowException;
import dev.sluice.nodes.print.pdf.Asset;
import dev.sluice.nodes.print.pdf.Page;
import dev.sluice.nodes.print.pdf.Recent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills a content set with letters, and with the fonts and images that they use. */
public final class ContentWriter implements AutoCloseable {
  /** Where this process last stored each asset, so that many small sets share one copy. */
  private static final Recent<String, Path> COPIES = new Recent<>(1000, path -> 1);

  private final Path folder;
  private final SetWriter entries;
  private final Set<String> stored = new HashSet<>();

  public ContentWriter(Path folder, RecordLayout layout) {
    this.folder = folder;
    entries = SetWriter.create(folder, layout.names());
  }

  public void add(Letter letter) {
    for (Page page : letter.pages()) {
      page.fonts().keySet().forEach(this::store);
      page.pictures().forEach(this::store);
    }
    entries.add(letter.toValues());
  }

  private void store(Asset asset) {
    if (!stored.add(asset.name())) {
      return;
    }
    Path file = folder.resolve(asset.name());
    if (!link(file, COPIES.get(asset.name()))) {
      try {
        Files.write(file, asset.bytes(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      } catch (IOException e) {
        throw FlowException.io("write", file, e);
      }
    }
    COPIES.put(asset.name(), file);
  }

  /** The other copy may be gone by now, or on another disk. */
  private static boolean link(Path file, @Nullable Path copy) {
    if (copy == null) {
      return false;
    }
    try {
      Files.createLink(file, copy);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  public void complete() {
    entries.complete();
  }

  @Override
  public void close() {
    entries.close();
  }
}
