package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.Column;
import dev.sluice.api.rows.ObjectRows;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.value.Values;
import dev.sluice.formats.Gzip;
import dev.sluice.formats.spi.Encodings;
import dev.sluice.formats.spi.FormatWriter;
import dev.sluice.formats.spi.FormatWriter.Style;
import dev.sluice.formats.spi.Input;
import dev.sluice.formats.spi.WriteSettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Adds a payload to the end of a file, in the way that the file is written already. */
final class Appender {
  private static final byte[] NOTHING = {};
  private static final int CTRL_Z = 0x1A;

  private final Target target;
  private final boolean packed;

  /**
   * What a run has learnt about the file. It is the joint of each append, where the next one finds
   * it, so a loop reads the file only once.
   */
  private static final class Seam implements RunFiles.Joint {
    final Target target;
    final boolean headed;
    final Style style;
    final byte[] start;
    final byte[] lineEnd;

    Seam(Target target, boolean headed, Style style, byte[] start, byte[] lineEnd) {
      this.target = target;
      this.headed = headed;
      this.style = style;
      this.start = start;
      this.lineEnd = lineEnd;
    }

    @Override
    public byte[] after(int lastByte) {
      if (lastByte < 0) {
        return start;
      }
      return isLineEnd(lastByte) ? NOTHING : lineEnd;
    }
  }

  Appender(Target target) {
    this.target = target;
    packed = Gzip.isPacked(target.name());
  }

  /** Returns how many rows were added. */
  long append(Object payload) {
    if (payload instanceof byte[]) {
      return append(payload, RunFiles.Joint.NONE, target.settings());
    }
    if (!Target.isStructured(payload)) {
      return append(payload, seam(List.of()));
    }
    FormatWriter writer = target.writer();
    if (!writer.canAppend()) {
      throw new FlowException(
          target.name() + " is one document, to which no rows can be appended. Use jsonl or csv.");
    }
    if (writer.holdsAnyValue()) {
      return append(payload, seam(List.of()));
    }
    RowSource rows = payload instanceof RowSource source ? source : ObjectRows.of(payload);
    Seam seam = seam(Column.names(rows.columns()));
    return append(seam.headed ? Reordered.to(seam.style.names(), rows, target.name()) : rows, seam);
  }

  /** The columns that rows can fill: those of the file's header, or else their own. */
  List<String> columnsFor(List<String> names) {
    return target.writer().holdsAnyValue() ? names : seam(names).style.names();
  }

  private long append(Object payload, Seam seam) {
    WriteSettings settings = seam.style.settings().continued();
    // A joint sees only the last byte, which tells nothing about packed content.
    if (packed && !endsWithWholeLine(seam)) {
      append(settings.lineEnd().text(), seam, settings);
    }
    if (packed && !Target.isStructured(payload) && mayEndInOpenLine(payload)) {
      // Leaves no seam behind, so that the next append sees the open line.
      return append(payload, lastByte -> lastByte < 0 ? seam.start : NOTHING, settings);
    }
    return append(payload, seam, settings);
  }

  private static boolean mayEndInOpenLine(Object text) {
    return text instanceof RowSource || !Values.text(text).endsWith("\n");
  }

  private long append(Object payload, RunFiles.Joint joint, WriteSettings settings) {
    AtomicLong rows = new AtomicLong();
    RunFiles.Content content = out -> rows.set(target.write(payload, out, settings));
    target.files().append(target.file(), joint, content);
    return rows.get();
  }

  /** The seam for rows with these columns, or with none for lines that follow no header. */
  private Seam seam(List<String> names) {
    boolean headed = !names.isEmpty() && target.settings().header();
    if (target.files().lastJoint(target.file()).orElse(null) instanceof Seam known
        && known.headed == headed
        && known.target.format() == target.format()
        && known.target.settings().equals(target.settings())) {
      return known;
    }
    Style style = findStyle(headed).orElse(new Style(names, target.settings()));
    WriteSettings settings = style.settings();
    requireOneByteLineEnd(settings.encoding());
    Object nothing = headed ? Reordered.to(style.names(), ObjectRows.of(null), target.name()) : "";
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    target.write(nothing, start, settings);
    byte[] lineEnd = packed ? NOTHING : settings.lineEnd().text().getBytes(settings.encoding());
    return new Seam(target, headed, style, start.toByteArray(), lineEnd);
  }

  private Optional<Style> findStyle(boolean headed) {
    Input content = existingContent();
    if (content == null) {
      return Optional.empty();
    }
    try {
      Encodings.Decoded text = Encodings.decode(content, target.settings().encoding());
      text.reader().close();
      requireOneByteLineEnd(text.encoding());
      refuseEndMark();
      return headed
          ? target.writer().styleOf(content, target.settings()).filter(s -> !s.names().isEmpty())
          : Optional.empty();
    } catch (IOException e) {
      throw Gzip.cannotRead(content, e);
    }
  }

  /** Many readers stop there, and the others would find the mark in a row. */
  private void refuseEndMark() throws IOException {
    Path file = packed ? null : target.files().onDisk(target.file()).orElse(null);
    if (file == null) {
      return;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      bytes.skipNBytes(Math.max(0, Files.size(file) - 1));
      if (bytes.read() == CTRL_Z) {
        throw new FlowException(
            "Cannot append to %s, since it ends in Ctrl-Z, which tells readers to stop. Remove that last byte."
                .formatted(target.name()));
      }
    }
  }

  private void requireOneByteLineEnd(Charset encoding) {
    if (!Arrays.equals("\n".getBytes(encoding), new byte[] {'\n'})) {
      throw new FlowException(
          "Cannot append to %s, since it is in %s. Use UTF-8.".formatted(target.name(), encoding));
    }
  }

  private boolean endsWithWholeLine(Seam seam) {
    if (target.files().lastJoint(target.file()).orElse(null) == seam) {
      return true;
    }
    Input content = existingContent();
    if (content == null) {
      return true;
    }
    try (InputStream bytes = content.open()) {
      byte[] buffer = new byte[1 << 16];
      int last = '\n';
      for (int count = bytes.read(buffer); count > 0; count = bytes.read(buffer)) {
        last = buffer[count - 1];
      }
      return isLineEnd(last);
    } catch (IOException e) {
      throw Gzip.cannotRead(content, e);
    }
  }

  private @Nullable Input existingContent() {
    RunFiles files = target.files();
    boolean hasContent = files.exists(target.file()) && files.size(target.file()) > 0;
    return hasContent ? Gzip.unpacked(new Growing(target)) : null;
  }

  private static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r';
  }

  /** The file, to which other runs may append while this one looks at it. */
  private record Growing(Target target) implements Input {
    @Override
    public String name() {
      return target.name();
    }

    @Override
    public InputStream open() {
      return target.files().open(target.file());
    }

    @Override
    public long size() {
      return target.files().size(target.file());
    }
  }
}
