package dev.sluice.server.admin;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * A JSON file that is replaced whole or not at all, with its last version kept in another folder.
 */
record SavedFile(Path file, Path backupFolder) {

  void replace(Object document) {
    try {
      boolean exists = Files.exists(file);
      Path target = exists ? file.toRealPath() : file;
      Path draft = target.resolveSibling("." + target.getFileName() + ".new");
      try {
        if (exists) {
          Files.copy(
              target,
              backupFolder.resolve(file.getFileName() + ".backup"),
              StandardCopyOption.REPLACE_EXISTING);
          // A copy has the same permissions.
          Files.copy(target, draft, StandardCopyOption.REPLACE_EXISTING);
        }
        write(document, draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw FlowException.io("save", file, e);
    }
  }

  private static void write(Object document, Path draft) throws IOException {
    try (FileChannel channel =
            FileChannel.open(
                draft,
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE,
                StandardOpenOption.TRUNCATE_EXISTING);
        JsonGenerator json = Json.factory().createGenerator(Channels.newOutputStream(channel))) {
      json.enable(JsonGenerator.Feature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .setPrettyPrinter(layout());
      Json.write(document, json);
      json.flush();
      channel.force(true);
    }
  }

  /** Node-RED's own, so that version control shows only what has changed. */
  private static DefaultPrettyPrinter layout() {
    DefaultIndenter indenter = new DefaultIndenter("    ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return new DefaultPrettyPrinter(separators)
        .withObjectIndenter(indenter)
        .withArrayIndenter(indenter);
  }
}
