package dev.sluice.api.value;

import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.Map;

/** Describes a file as {@code msg.file} does. */
public final class FileFacts {
  private FileFacts() {}

  /** {@code name} has no extension, and {@code ext} has its dot. */
  public static Map<String, Object> of(Path file, long size, OffsetDateTime modified) {
    String basename = file.getFileName().toString();
    int dot = basename.lastIndexOf('.') > 0 ? basename.lastIndexOf('.') : basename.length();
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("path", file.toString());
    facts.put("folder", String.valueOf(file.getParent()));
    facts.put("basename", basename);
    facts.put("name", basename.substring(0, dot));
    facts.put("ext", basename.substring(dot));
    facts.put("size", size);
    facts.put("date", modified);
    return facts;
  }
}
