package dev.sluice.engine.state;

import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of progress: a step's position, or something that a trigger has done.
 *
 * @param value null where the mark is to be removed
 */
public record Mark(Owner owner, String name, @Nullable Object value) {

  private static final int FINDABLE_VALUES = 12;

  /**
   * The step that a mark belongs to.
   *
   * @param step its id, or without one a hash of what it reads
   * @param reads what it reads, for people
   */
  public record Owner(String flow, String step, String kind, String reads) {

    private static final int LONGEST_READS = 200;
    private static final String NO_ID = "#";

    /** Names a step so that editing the flow around it keeps its marks. */
    public static Owner of(String flow, @Nullable String id, String kind, String reads) {
      String brief = reads.strip().replaceAll("\\s+", " ");
      return new Owner(
          flow,
          id == null ? NO_ID + hash(brief) : id,
          kind,
          brief.substring(0, Math.min(brief.length(), LONGEST_READS)));
    }

    public boolean hasId() {
      return !step.startsWith(NO_ID);
    }

    /** Names the claim on all of its marks, or on the one with a name. */
    public String claim(String name) {
      return hash(Json.write(List.of(flow, step, kind, name)));
    }
  }

  public boolean isSameAs(Mark other) {
    return owner.equals(other.owner) && name.equals(other.name);
  }

  /**
   * Names one of a step's positions. The values may be secret, so the name has only hashes: of them
   * all, and of the first few, by which people can {@linkplain #isFor find} it.
   */
  public static String nameFor(List<?> variant) {
    Stream<String> each = scalars(variant).limit(FINDABLE_VALUES).map(Mark::tag);
    return hash(StoredValues.write(variant)) + each.collect(Collectors.joining());
  }

  private static Stream<String> scalars(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      return object.values().stream().flatMap(Mark::scalars);
    }
    return value instanceof List<?> array
        ? array.stream().flatMap(Mark::scalars)
        : Stream.of(Values.text(value));
  }

  private static String tag(String value) {
    return "." + hash(value);
  }

  /** Whether a value is among those that its {@linkplain #nameFor name} was made of. */
  public boolean isFor(String value) {
    return name.contains(tag(value));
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
