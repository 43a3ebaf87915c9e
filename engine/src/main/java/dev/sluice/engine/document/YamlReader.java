package dev.sluice.engine.document;

import dev.sluice.api.FlowException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads YAML 1.2, with anchors, into elements. Numbers keep their digits. */
public final class YamlReader {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_ELEMENTS = 1_000_000;
  private static final LoadSettings SETTINGS =
      LoadSettings.builder()
          .setSchema(new CoreSchema())
          .setAllowNonScalarKeys(true)
          .setMaxAliasesForCollections(MAX_ELEMENTS)
          .build();

  private final String file;
  private final List<String> lines;
  private final Problems problems;
  private int elements;

  private YamlReader(String file, String text, Problems problems) {
    this.file = file;
    this.lines = text.lines().toList();
    this.problems = problems;
  }

  /** The document, or null if it cannot be read at all. An empty one is a null scalar. */
  public static @Nullable Element read(String file, String text, Problems problems) {
    return new YamlReader(file, text, problems).document(text);
  }

  /** Like {@link #read(String, String, Problems)}, for a file that users know by a name. */
  public static @Nullable Element read(Path path, String name, Problems problems) {
    try {
      return read(name, Files.readString(path), problems);
    } catch (CharacterCodingException e) {
      problems.add(Place.of(name), "The file is not UTF-8 text. Save it as UTF-8.");
    } catch (IOException e) {
      problems.add(Place.of(name), FlowException.io("read", "the file", e).getMessage());
    }
    return null;
  }

  private @Nullable Element document(String text) {
    try {
      Optional<Node> root = new Compose(SETTINGS).composeString(text);
      return root.isPresent() ? element(root.get(), 0) : Element.of(null, Place.of(file));
    } catch (MarkedYamlEngineException e) {
      Place place = place(e.getProblemMark());
      problems.add(place, "Not valid YAML: " + explain(place, e));
    } catch (YamlEngineException e) {
      problems.add(Place.of(file), "Not valid YAML: " + e.getMessage());
    } catch (StackOverflowError e) {
      problems.add(Place.of(file), "The file nests more than " + MAX_DEPTH + " levels deep.");
    }
    return null;
  }

  private String explain(Place place, MarkedYamlEngineException error) {
    if (error.getProblem().startsWith("found undefined alias")) {
      // The parser repeats the name, which may be a password that starts with a star.
      return "no anchor has the name after the *. Put text that starts with * in quotes.";
    }
    return error.getProblem() + "." + remedy(place, error);
  }

  private String remedy(Place place, MarkedYamlEngineException error) {
    String line = line(place.line());
    if (line.indexOf('\u00a0') >= 0) {
      return " The line has non-breaking spaces: replace them with blanks.";
    }
    if (line.startsWith("\t")) {
      return " Indent with blanks, not tabs.";
    }
    if (line.contains("{{")) {
      return " Put text that has double braces in quotes.";
    }
    int opened = place(error.getContextMark()).line();
    String earlier = opened > 0 && opened < place.line() ? " from line " + opened + " on" : "";
    return " Check the indentation, quotes and brackets" + earlier + ".";
  }

  private Element element(Node node, int depth) {
    if (depth > MAX_DEPTH) {
      throw new YamlEngineException("it nests more than " + MAX_DEPTH + " levels deep.");
    }
    if (++elements > MAX_ELEMENTS) {
      throw new YamlEngineException("its aliases expand to more than " + MAX_ELEMENTS + " values.");
    }
    if (node instanceof MappingNode mapping) {
      return mapping(mapping, depth + 1);
    }
    if (node instanceof SequenceNode sequence) {
      List<Element> children = new ArrayList<>();
      for (Node child : sequence.getValue()) {
        children.add(element(child, depth + 1));
      }
      return new Element.Sequence(place(node.getStartMark()), children);
    }
    ScalarNode scalar = (ScalarNode) node;
    return new Element.Scalar(
        place(node.getStartMark()), value(scalar), scalar.getValue(), textStart(scalar));
  }

  private Element mapping(MappingNode mapping, int depth) {
    Place place = place(mapping.getStartMark());
    Map<String, Element.Entry> entries = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      if (!(tuple.getKeyNode() instanceof ScalarNode key)) {
        problems.add(place, "Put text that starts with double braces in quotes: \"{{ ... }}\".");
        return Element.of("", place);
      }
      Element.Entry entry =
          new Element.Entry(place(key.getStartMark()), element(tuple.getValueNode(), depth));
      Element.Entry first = entries.putIfAbsent(key.getValue(), entry);
      if (first != null) {
        problems.add(
            entry.keyPlace(),
            "\""
                + key.getValue()
                + "\" is already given on line "
                + first.keyPlace().line()
                + ". Remove one.");
      }
    }
    return new Element.Mapping(place, entries);
  }

  private static @Nullable Object value(ScalarNode scalar) {
    Tag tag = scalar.getTag();
    String text = scalar.getValue();
    if (tag.equals(Tag.NULL)) {
      return null;
    }
    if (tag.equals(Tag.BOOL)) {
      return Boolean.parseBoolean(text);
    }
    try {
      if (tag.equals(Tag.INT)) {
        BigInteger integer = integer(text);
        return integer.bitLength() < Long.SIZE
            ? (Object) integer.longValue()
            : new BigDecimal(integer);
      }
      return tag.equals(Tag.FLOAT) ? new BigDecimal(text) : text;
    } catch (NumberFormatException e) {
      // .inf and .nan have no digits to keep.
      return text;
    }
  }

  private static BigInteger integer(String text) {
    if (text.startsWith("0x")) {
      return new BigInteger(text.substring(2), 16);
    }
    return text.startsWith("0o") ? new BigInteger(text.substring(2), 8) : new BigInteger(text);
  }

  private @Nullable Place textStart(ScalarNode scalar) {
    Place start = place(scalar.getStartMark());
    String firstLine = scalar.getValue().lines().findFirst().orElse("");
    if (scalar.getScalarStyle() == ScalarStyle.LITERAL) {
      return new Place(
          file, start.line() + 1, line(start.line() + 1).length() - firstLine.length() + 1);
    }
    if (place(scalar.getEndMark()).line() != start.line() || !firstLine.equals(scalar.getValue())) {
      return null;
    }
    return new Place(file, start.line(), start.column() + (scalar.isPlain() ? 0 : 1));
  }

  private String line(int number) {
    return number >= 1 && number <= lines.size() ? lines.get(number - 1) : "";
  }

  private Place place(Optional<Mark> mark) {
    return mark.map(at -> new Place(file, at.getLine() + 1, at.getColumn() + 1))
        .orElse(Place.of(file));
  }
}
