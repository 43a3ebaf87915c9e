package dev.sluice.expressions.nodered;

import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.MustacheScanner.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Mustache template that gives the text that mustache.js gives. Java's libraries differ from it
 * in look-up, truth, blank lines and the tags that they reserve.
 */
public final class Mustache {
  private static final int MAX_NESTING = 100;

  /** What a template is filled from, besides its view. */
  public interface Surroundings {
    /** The value of a name that the view lacks, or undefined. */
    @Nullable Object lookUp(String name);
  }

  private interface Part {
    void render(View view, Output output);
  }

  /** A value and the sections around it. */
  private record View(@Nullable Object value, @Nullable View outer) {}

  private record Output(StringBuilder text, Surroundings surroundings, boolean forJson) {}

  private final Set<String> names = new HashSet<>();
  private final List<Part> parts;

  private Mustache(String source) {
    parts = parts(MustacheScanner.tokens(source).iterator(), null, 0);
  }

  /**
   * Compiles a template.
   *
   * @throws OptionException if it is malformed
   */
  public static Mustache compile(String source) {
    return new Mustache(source);
  }

  /** The names in its tags. */
  public Set<String> names() {
    return Collections.unmodifiableSet(names);
  }

  public String render(@Nullable Object view) {
    return render(view, name -> Undefined.VALUE, false);
  }

  /** With {@code forJson}, backslashes and line ends in values are escaped as in JSON text. */
  public String render(@Nullable Object view, Surroundings surroundings, boolean forJson) {
    Output output = new Output(new StringBuilder(64), surroundings, forJson);
    renderAll(parts, new View(view, null), output);
    return output.text.toString();
  }

  private static void renderAll(List<Part> parts, View view, Output output) {
    for (Part part : parts) {
      part.render(view, output);
    }
  }

  private List<Part> parts(Iterator<Token> tokens, @Nullable Token section, int nesting) {
    if (nesting > MAX_NESTING) {
      throw new OptionException("Sections are nested more than " + MAX_NESTING + " deep.");
    }
    List<Part> found = new ArrayList<>();
    while (tokens.hasNext()) {
      Token token = tokens.next();
      switch (token.kind()) {
        case TEXT -> found.add((view, output) -> output.text.append(token.text()));
        case ESCAPED -> found.add(new Variable(name(token), true));
        case RAW -> found.add(new Variable(name(token), false));
        case SECTION -> found.add(new Section(name(token), parts(tokens, token, nesting + 1)));
        case INVERTED -> found.add(new Inverted(name(token), parts(tokens, token, nesting + 1)));
        case END -> {
          if (section == null || !section.text().equals(token.text())) {
            throw section == null ? unmatched(token, "opened") : unmatched(section, "closed");
          }
          return found;
        }
        case SILENT -> {}
      }
    }
    if (section != null) {
      throw unmatched(section, "closed");
    }
    return found;
  }

  private static OptionException unmatched(Token tag, String missing) {
    String name = tag.text();
    return new OptionException(
        tag.offset(),
        "The section \"%s\" is not %s. Write {{#%s}}...{{/%s}}."
            .formatted(name, missing, name, name));
  }

  private Name name(Token token) {
    String text = token.text();
    names.add(text);
    Stream<String> keys =
        text.indexOf('.') > 0 ? Stream.of(text.split("\\.", -1)) : Stream.of(text);
    return new Name(text, text.equals(".") ? List.of() : keys.map(String::intern).toList());
  }

  private record Name(String text, List<String> keys) {
    /** The innermost view that has the whole path counts. */
    @Nullable Object lookUp(View innermost, Output output) {
      for (View view = innermost; view != null; view = view.outer) {
        // Text has a length, but a section over text does not offer it by that name alone.
        Object value = view.value instanceof String && keys.size() == 1 ? null : view.value;
        for (String key : keys) {
          value = Members.get(value, key);
        }
        if (value != Undefined.VALUE || keys.isEmpty()) {
          return value;
        }
      }
      return output.surroundings.lookUp(text);
    }
  }

  private record Variable(Name name, boolean escaped) implements Part {
    @Override
    public void render(View view, Output output) {
      Object value = name.lookUp(view, output);
      if (value instanceof Long number) {
        output.text.append(number.longValue());
      } else if (!JavaScript.isNullish(value)) {
        // Raw text from a section or a context is the way to insert finished JSON.
        boolean forJson = output.forJson && (escaped || isFromMessage(view));
        append(JavaScript.toText(value), forJson && value instanceof String, output.text);
      }
    }

    private boolean isFromMessage(View view) {
      return view.outer == null
          && !name.keys.isEmpty()
          && Members.get(view.value, name.keys.get(0)) != Undefined.VALUE;
    }

    private void append(String text, boolean forJson, StringBuilder out) {
      int start = 0;
      for (int i = 0; i < text.length(); i++) {
        String replacement = escaped ? inHtml(text.charAt(i)) : null;
        if (replacement == null && forJson) {
          replacement = inJson(text.charAt(i));
        }
        if (replacement != null) {
          out.append(text, start, i).append(replacement);
          start = i + 1;
        }
      }
      out.append(start == 0 ? text : text.substring(start));
    }

    private static @Nullable String inHtml(char character) {
      return switch (character) {
        case '&' -> "&amp;";
        case '<' -> "&lt;";
        case '>' -> "&gt;";
        case '"' -> "&quot;";
        case '\'' -> "&#39;";
        case '/' -> "&#x2F;";
        case '`' -> "&#x60;";
        case '=' -> "&#x3D;";
        default -> null;
      };
    }

    private static @Nullable String inJson(char character) {
      return character < ' ' || character == '\\' ? JsonBytes.escaped(character) : null;
    }
  }

  private record Section(Name name, List<Part> parts) implements Part {
    @Override
    public void render(View view, Output output) {
      Object value = Values.plain(name.lookUp(view, output));
      if (value instanceof List<?> array) {
        array.forEach(element -> renderAll(parts, new View(element, view), output));
      } else if (JavaScript.isTruthy(value)) {
        renderAll(parts, value instanceof Boolean ? view : new View(value, view), output);
      }
    }
  }

  private record Inverted(Name name, List<Part> parts) implements Part {
    @Override
    public void render(View view, Output output) {
      Object value = Values.plain(name.lookUp(view, output));
      if (value instanceof List<?> array ? array.isEmpty() : !JavaScript.isTruthy(value)) {
        renderAll(parts, view, output);
      }
    }
  }
}
