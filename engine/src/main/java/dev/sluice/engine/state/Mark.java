package dev.sluice.engine.state;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row of progress: a step's position, or something that a trigger has done.
 *
 * @param value null where the mark is to be removed
 */
public record Mark(Owner owner, String name, @Nullable Object value) {

  /**
   * The step that a mark belongs to.
   *
   * @param step its id, or without one a hash of what it reads
   * @param reads what it reads, for people
   */
  public record Owner(String flow, String step, String kind, String reads) {

    private static final int LONGEST_READS = 200;

    /** Names a step so that editing the flow around it keeps its marks. */
    public static Owner of(String flow, @Nullable String id, String kind, String reads) {
      String brief = reads.strip().replaceAll("\\s+", " ");
      return new Owner(
          flow,
          id == null ? hash(brief) : id,
          kind,
          brief.substring(0, Math.min(brief.length(), LONGEST_READS)));
    }

    /** Names the claim on all of its marks, or on the one with a name. */
    public String claim(String name) {
      return hash(Json.write(List.of(flow, step, kind, name)));
    }
  }

  public boolean isSameAs(Mark other) {
    return owner.equals(other.owner) && name.equals(other.name);
  }

  /** Sixteen hex digits that stand for a text. */
  public static String hash(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return HexFormat.of().toHexDigits(UUID.nameUUIDFromBytes(bytes).getMostSignificantBits());
  }

  /** Spells marks for a journal or a receipt. */
  public static String writeAll(List<Mark> marks) {
    return StoredValues.write(marks.stream().map(Mark::fields).toList());
  }

  private List<@Nullable Object> fields() {
    return Arrays.asList(owner.flow, owner.step, owner.kind, owner.reads, name, value);
  }

  public static List<Mark> readAll(String text) {
    return Values.elements(StoredValues.read(text)).stream()
        .map(fields -> of(Values.elements(fields)))
        .toList();
  }

  private static Mark of(List<?> fields) {
    List<String> texts = fields.subList(0, 5).stream().map(String.class::cast).toList();
    Owner owner = new Owner(texts.get(0), texts.get(1), texts.get(2), texts.get(3));
    return new Mark(owner, texts.get(4), fields.get(5));
  }
}
