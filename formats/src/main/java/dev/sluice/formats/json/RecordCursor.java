package dev.sluice.formats.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.sluice.api.FlowException;
import dev.sluice.api.Suggestions;
import dev.sluice.api.value.Json;
import dev.sluice.formats.spi.Encodings;
import dev.sluice.formats.spi.Input;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Moves a parser from record to record, through any number of documents in a row. The records are
 * the elements of the array at the path, or else the value there.
 */
final class RecordCursor implements Closeable {
  private static final int MOST_SUGGESTED = 100;

  /** The parser's advice to programmers. */
  private static final Pattern JARGON =
      Pattern.compile(
          ": enable `.*| \\(not recognized as one since.*|, from `[^`]*`"
              + "| \\([^(]*\\[Source: .*|\\s+at \\[Source: .*",
          Pattern.DOTALL);

  private final Input input;
  private final Charset encoding;
  private final RecordPath path;
  private final JsonParser parser;
  private final Set<String> keysBesidePath = new LinkedHashSet<>();
  private boolean hadDocument;
  private boolean foundPath;
  private long line;
  private long start;

  RecordCursor(Input input, Charset encoding, RecordPath path) throws IOException {
    this.input = input;
    this.encoding = encoding;
    this.path = path;
    // The parser decodes UTF-8 faster by itself, and follows a byte order mark too.
    parser =
        encoding.equals(StandardCharsets.UTF_8)
            ? Json.factory().createParser(input.open())
            : Json.factory().createParser(Encodings.decode(input, encoding).reader());
  }

  JsonParser parser() {
    return parser;
  }

  /** Goes to the first token of the next record, once the last one has been read or skipped. */
  boolean advance() throws IOException {
    JsonToken previous = null;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      hadDocument = true;
      // An empty array on the way has no records, which is no fault of the path.
      foundPath |= previous == JsonToken.START_ARRAY && token == JsonToken.END_ARRAY;
      if (token != JsonToken.FIELD_NAME && !token.isStructEnd() && isRecord(token)) {
        JsonLocation location = parser.currentTokenLocation();
        line = location.getLineNr();
        start = offset(location);
        return true;
      }
      previous = parser.currentToken();
    }
    return false;
  }

  /** Skips a value that is off the path, and enters one that is on it. */
  private boolean isRecord(JsonToken token) throws IOException {
    JsonStreamContext context = parser.getParsingContext();
    JsonStreamContext parent = token.isStructStart() ? context.getParent() : context;
    int depth = parent.getNestingDepth();
    int target = path.steps().size();
    if (depth > target) {
      return true;
    }
    if (depth > 0 && !path.steps().get(depth - 1).matches(parent)) {
      if (parent.inObject() && keysBesidePath.size() < MOST_SUGGESTED) {
        keysBesidePath.add(parent.getCurrentName());
      }
      parser.skipChildren();
      return false;
    }
    foundPath |= depth == target;
    return depth == target && token != JsonToken.START_ARRAY && token != JsonToken.VALUE_NULL;
  }

  long line() {
    return line;
  }

  String place() {
    return input.name() + ":" + line;
  }

  /** How much of the current record has been passed. */
  long length() {
    return offset(parser.currentLocation()) - start;
  }

  private static long offset(JsonLocation location) {
    return Math.max(location.getByteOffset(), location.getCharOffset());
  }

  boolean hadDocument() {
    return hadDocument;
  }

  /** At the end of the input, fails if the path led nowhere. */
  void checkPathWasFound() {
    if (!foundPath) {
      RecordPath.Step last = path.steps().get(path.steps().size() - 1);
      throw new FlowException(
          "%s has nothing at %s, where \"records\" points.%s"
              .formatted(
                  input.name(),
                  path.text(),
                  Suggestions.forName(Objects.requireNonNullElse(last.key(), ""), keysBesidePath)));
    }
  }

  /** Puts a failure of the parser into words, and throws any other again. */
  FlowException explain(IOException failure) throws IOException {
    if (failure instanceof CharacterCodingException) {
      return Encodings.wrongEncoding(input, encoding);
    }
    if (!(failure instanceof JsonProcessingException syntax)) {
      throw failure;
    }
    JsonLocation at = Objects.requireNonNullElse(syntax.getLocation(), parser.currentLocation());
    String place = input.name() + ":" + at.getLineNr();
    String message = JARGON.matcher(syntax.getOriginalMessage()).replaceAll("");
    if (message.contains("Invalid UTF-8")) {
      return Encodings.wrongEncoding(place, encoding);
    }
    if (syntax instanceof StreamConstraintsException) {
      return new FlowException(place + ": " + message + ".", failure);
    }
    String fault = syntax instanceof JsonEOFException ? "it ends too early" : message;
    return new FlowException(
        place + ":" + at.getColumnNr() + ": not valid JSON: " + fault + ".", failure);
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
