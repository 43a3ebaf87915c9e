package dev.sluice.jdbc;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The URL of a SQLite or DuckDB database, in its parts.
 *
 * @param prefix up to the path, with SQLite's {@code file:} if it is there
 * @param options from the character that starts them, or empty
 */
record EmbeddedUrl(String prefix, String path, String options) {
  private static final Pattern SQLITE =
      Pattern.compile("(jdbc:sqlite:(?:file:)?)([^?]*)(.*)", Pattern.DOTALL);

  /** A longer scheme before the path, as in {@code md:}, names a service and not a file. */
  private static final Pattern DUCKDB =
      Pattern.compile("(jdbc:duckdb:)(?!\\w{2,}:)([^;]*)(.*)", Pattern.DOTALL);

  static Optional<EmbeddedUrl> parse(String url) {
    Matcher parts = (url.startsWith("jdbc:sqlite:") ? SQLITE : DUCKDB).matcher(url);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(new EmbeddedUrl(parts.group(1), parts.group(2), parts.group(3)));
  }

  boolean isDuckDb() {
    return prefix.startsWith("jdbc:duckdb:");
  }

  boolean isTemporary() {
    return path.isEmpty() || path.startsWith(":memory:");
  }

  Path file(Path home) {
    return home.resolve(isUri() ? URI.create(path.replace(" ", "%20")).getPath() : path)
        .normalize();
  }

  /** The URL with the same options for another file. */
  String at(Path file) {
    return prefix + (isUri() ? file.toUri().getRawPath() : file.toString()) + options;
  }

  /** The URL with the same options for a database that has no name. */
  String unnamed() {
    return prefix + options;
  }

  private boolean isUri() {
    return prefix.endsWith("file:");
  }
}
