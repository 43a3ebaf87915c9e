package dev.sluice.engine.files;

import dev.sluice.api.transaction.Folders;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes each change to the file system before it is made, one JSON array a line. */
final class Journal {
  static final long VERSION = 1;

  enum Event {
    VERSION,
    FOLDER_MADE,
    STAGED,
    ASIDE_FOLDER,
    DOOMED,
    PLANNED,
    INTENDED,
    APPENDING,
    COMMITTING,
    PLAN_ENDED,
    PURGING
  }

  private final Journals journals;
  private final Journals.Lines lines;
  private final List<Path> foldersMade = new ArrayList<>();
  private final Map<Path, Path> asideFolders = new HashMap<>();
  private final Set<Path> placesAside = new HashSet<>();
  private boolean begun;

  Journal(Journals journals, Journals.Lines lines) {
    this.journals = journals;
    this.lines = lines;
  }

  /** The entries of one that is taken over, each an event's name and its details. */
  synchronized List<List<?>> entries() throws IOException {
    begun = true;
    return lines.read().stream().<List<?>>map(line -> Values.elements(Json.parse(line))).toList();
  }

  /** Where files for other machines are staged. */
  Path folder() throws IOException {
    return journals.prepareFolder();
  }

  /** Makes a folder and returns a new name for a staged file in it. */
  synchronized Path stageIn(Path folder) throws IOException {
    makeFolder(folder);
    Path staged = Disk.hiddenName(folder, ".part");
    note(Event.STAGED, staged.toString());
    return staged;
  }

  private void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      if (folder.getParent() == null) {
        throw new FileSystemException(folder.toString(), null, "there is no folder " + folder);
      }
      makeFolder(folder.getParent());
      note(Event.FOLDER_MADE, folder.toString());
      Files.createDirectories(folder);
      foldersMade.add(folder);
    }
  }

  /** Only the hidden folder is noted, so that any number of deletes costs one sync. */
  synchronized Aside moveAside(Path original) throws IOException {
    Path folder = Disk.folderOf(original);
    Path hidden = asideFolders.get(folder);
    if (hidden == null || isTaken(hidden.resolve(original.getFileName()))) {
      hidden = Disk.hiddenName(folder, ".deleted");
      note(Event.ASIDE_FOLDER, hidden.toString());
      sync();
      Files.createDirectory(hidden);
      foldersMade.add(hidden);
      asideFolders.put(folder, hidden);
    }
    Aside aside = new Aside(original, hidden.resolve(original.getFileName()));
    Files.move(original, aside.hidden(), StandardCopyOption.ATOMIC_MOVE);
    placesAside.add(aside.hidden());
    return aside;
  }

  /**
   * The set knows links that lead nowhere, and the disk knows names that differ only in case. To
   * ask the disk about a link that is not there would cost two exceptions.
   */
  private boolean isTaken(Path place) {
    return placesAside.contains(place) || Files.exists(place);
  }

  /** Notes all remote files that a purge is to delete, in place of those noted before. */
  synchronized void doomed(Collection<Doomed> files) throws IOException {
    List<String> details = new ArrayList<>();
    files.forEach(each -> details.addAll(List.of(each.file().toString(), each.version())));
    note(Event.DOOMED, details.toArray());
  }

  /** From here on the databases may commit, so recovery has to find out whether they did. */
  synchronized void committing(List<Publication> plan, @Nullable Intent intent) throws IOException {
    StringBuilder entries = new StringBuilder();
    if (intent != null) {
      // An input that a power cut brought back would be taken again.
      asideFolders.keySet().forEach(Folders::sync);
      entries.append(line(Event.INTENDED, intent.fields()));
    }
    for (Publication step : plan) {
      boolean appends = step.kind() == Publication.Kind.APPEND;
      byte[] joint = appends ? step.joint().after(Disk.lastByte(step.target())) : new byte[0];
      String staged = step.staged().toString();
      entries.append(
          line(Event.PLANNED, step.kind().name(), staged, step.target().toString(), joint));
    }
    append(entries + line(Event.COMMITTING));
    sync();
  }

  synchronized void appending(Publication step, long lengthBefore, byte[] joint)
      throws IOException {
    note(Event.APPENDING, step.staged().toString(), lengthBefore, joint);
    sync();
  }

  /** The plan has been carried out, or given up. */
  synchronized void planEnded() throws IOException {
    note(Event.PLAN_ENDED);
  }

  synchronized void purging() throws IOException {
    note(Event.PURGING);
  }

  private void note(Event event, Object... details) throws IOException {
    append(line(event, details));
  }

  private static String line(Event event, Object... details) {
    List<Object> entry = new ArrayList<>(List.of(event.name()));
    entry.addAll(List.of(details));
    return Json.write(entry) + "\n";
  }

  private void append(String entries) throws IOException {
    lines.append(begun ? entries : line(Event.VERSION, VERSION) + entries);
    begun = true;
  }

  synchronized void sync() throws IOException {
    lines.sync();
  }

  /** Removes the journal, and the folders that it made in vain. */
  synchronized void finish() throws IOException {
    for (int i = foldersMade.size() - 1; i >= 0; i--) {
      Disk.removeIfEmpty(foldersMade.get(i));
    }
    lines.delete();
    leave();
  }

  /** Lets go of the journal, for a later recovery to finish. */
  synchronized void leave() throws IOException {
    lines.leave();
  }

  @Override
  public String toString() {
    return lines.toString();
  }
}
