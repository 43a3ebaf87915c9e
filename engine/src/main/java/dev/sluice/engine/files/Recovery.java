package dev.sluice.engine.files;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Cleans up after dead processes. Files of a commit that was under way are published, since their
 * databases may have committed. Other staged files are removed, and deleted files come back.
 */
public final class Recovery {
  private final Journal journal;
  private final Deque<Path> folders = new ArrayDeque<>();
  private final List<Path> staged = new ArrayList<>();
  private final Deque<Aside> asides = new ArrayDeque<>();
  private final Map<Path, Publication> plan = new LinkedHashMap<>();
  private final Map<Path, Long> lengthsBefore = new HashMap<>();
  private boolean committing;
  private boolean purging;

  private Recovery(Journal journal) {
    this.journal = journal;
  }

  /**
   * Finishes every abandoned journal in a folder. One that cannot be finished stays, with a
   * warning.
   */
  public static void recoverAll(Path folder, Consumer<String> warnings) {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (DirectoryStream<Path> journals = Files.newDirectoryStream(folder, "*.journal")) {
      for (Path file : journals) {
        try {
          recover(file);
        } catch (IOException e) {
          warnings.accept(FlowException.io("finish the interrupted run in", file, e).getMessage());
        } catch (FlowException e) {
          warnings.accept("Cannot finish the interrupted run in " + file + ": " + e.getMessage());
        }
      }
    } catch (IOException e) {
      throw FlowException.io("read", folder, e);
    }
  }

  private static void recover(Path file) throws IOException {
    Journal journal = Journal.adopt(file);
    if (journal == null) {
      return;
    }
    try {
      Recovery recovery = new Recovery(journal);
      journal.entries().forEach(recovery::replay);
      recovery.finish();
    } finally {
      journal.leave();
    }
  }

  private void replay(List<?> entry) {
    switch (Journal.Event.valueOf((String) entry.get(0))) {
      case VERSION -> {
        if (!entry.get(1).equals(Journal.VERSION)) {
          throw new FlowException("a newer version of Sluice wrote it.");
        }
      }
      case FOLDER_MADE -> folders.push(path(entry, 1));
      case STAGED -> staged.add(path(entry, 1));
      case MOVED_ASIDE -> asides.push(new Aside(path(entry, 1), path(entry, 2)));
      case PLANNED ->
          plan(
              Publication.Kind.valueOf((String) entry.get(1)),
              path(entry, 2),
              path(entry, 3),
              entry.get(4));
      case APPENDING -> {
        Publication planned = Objects.requireNonNull(plan.get(path(entry, 1)));
        plan(planned.kind(), planned.staged(), planned.target(), entry.get(3));
        lengthsBefore.put(planned.staged(), (Long) entry.get(2));
      }
      case COMMITTING -> committing = true;
      case PLAN_ENDED -> {
        plan.clear();
        committing = false;
      }
      case PURGING -> purging = true;
    }
  }

  private void plan(Publication.Kind kind, Path file, Path target, Object joint) {
    byte[] between = Base64.getDecoder().decode((String) joint);
    plan.put(file, new Publication(kind, file, target, lastByte -> between));
  }

  private static Path path(List<?> entry, int index) {
    return Path.of((String) entry.get(index));
  }

  private void finish() throws IOException {
    if (committing) {
      for (Publication step : plan.values()) {
        step.resume(journal, lengthsBefore.get(step.staged()));
      }
    }
    for (Path file : staged) {
      Files.deleteIfExists(file);
    }
    for (Aside aside : asides) {
      if (purging) {
        aside.purge();
      } else {
        aside.restore();
      }
    }
    for (Path folder : folders) {
      Disk.removeIfEmpty(folder);
    }
    journal.finish();
  }
}
