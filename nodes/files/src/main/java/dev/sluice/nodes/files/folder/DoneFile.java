package dev.sluice.nodes.files.folder;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The file by which a sender says that others are complete: an ending, or a whole name. */
public record DoneFile(String text) {

  public static DoneFile fromOption(Object option) {
    String text = Boolean.TRUE.equals(option) ? ".done" : Values.text(option);
    String plain = text.startsWith("*.") ? text.substring(1) : text;
    if (!plain.matches("[^*?{}/\\\\]+") || option.equals(false)) {
      throw new OptionException("Expected an ending such as .done, or a name such as READY.");
    }
    return new DoneFile(plain);
  }

  boolean isOnePerFile() {
    return text.startsWith(".");
  }

  boolean isMarker(Path file) {
    String name = file.getFileName().toString();
    return isOnePerFile() ? name.endsWith(text) : name.equals(text);
  }

  /** The files of which any releases this one. */
  List<Path> markersOf(Path file) {
    if (!isOnePerFile()) {
      return List.of(file.resolveSibling(text));
    }
    FileName name = FileName.of(file);
    return Stream.of(name.whole(), name.stem())
        .distinct()
        .map(start -> file.resolveSibling(start + text))
        .toList();
  }
}
