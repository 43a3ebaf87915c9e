package dev.sluice.jdbc;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code connections}.
 *
 * @param fresh whether the database file is emptied when a run first uses it
 * @param skipTrimResultValues whether text keeps the blanks that SQL cron would trim
 * @param receipts whether Sluice may keep its table of receipts there
 * @param properties passed to the driver
 */
public record ConnectionSettings(
    String name,
    String url,
    @Nullable String user,
    @Nullable String password,
    boolean fresh,
    boolean receipts,
    boolean skipTrimResultValues,
    Map<String, String> properties) {

  private static final String SECRET_KEY = "[\\w.-]*(?:password|pwd|secret|token)\\d?";
  private static final Pattern SECRET_PROPERTY = Pattern.compile("(?i)" + SECRET_KEY);
  private static final List<Pattern> SECRETS_IN_URL =
      List.of(
          Pattern.compile("(?i)[?&]" + SECRET_KEY + "=([^&]+)"),
          Pattern.compile("(?i)[;:]" + SECRET_KEY + "=(\\{[^}]*}|[^;]+)"),
          Pattern.compile("(?i)[(,]" + SECRET_KEY + "=([^),]+)"),
          Pattern.compile("//[^/:@?;]*:([^?;]+)@"),
          Pattern.compile("^jdbc:oracle:\\w+:[^/@]+/(.+)@"));

  public ConnectionSettings {
    properties = Map.copyOf(properties);
  }

  /** A connection that needs nothing but its URL. */
  public static ConnectionSettings of(String name, String url) {
    return of(name, url, null, null, Map.of());
  }

  /** A connection to a server. */
  public static ConnectionSettings of(
      String name,
      String url,
      @Nullable String user,
      @Nullable String password,
      Map<String, String> properties) {
    return new ConnectionSettings(name, url, user, password, false, true, false, properties);
  }

  /** The file of a SQLite or DuckDB database that has one. A relative path starts at home. */
  public Optional<Path> file(Path home) {
    return EmbeddedUrl.parse(url)
        .filter(parts -> !parts.isTemporary())
        .map(parts -> parts.file(home));
  }

  /** Which data it leads to, whatever its name and its secrets are. */
  public String address() {
    String address = url;
    for (Pattern pattern : SECRETS_IN_URL) {
      address = pattern.matcher(address).replaceAll(ConnectionSettings::withoutSecret);
    }
    Map<String, String> settings = new TreeMap<>(properties);
    settings.keySet().removeIf(key -> SECRET_PROPERTY.matcher(key).matches());
    return address
        + (user == null ? "" : " as " + user)
        + (settings.isEmpty() ? "" : " " + settings);
  }

  private static String withoutSecret(MatchResult found) {
    int start = found.start(1) - found.start();
    int end = found.end(1) - found.start();
    return Matcher.quoteReplacement(
        found.group().substring(0, start) + "***" + found.group().substring(end));
  }

  /** What must appear in no log or error, longest first. */
  public List<String> secrets() {
    Set<String> secrets = new LinkedHashSet<>();
    if (password != null) {
      secrets.add(password);
    }
    properties.forEach(
        (key, value) -> {
          if (SECRET_PROPERTY.matcher(key).matches()) {
            secrets.add(value);
          }
        });
    for (Pattern pattern : SECRETS_IN_URL) {
      Matcher matcher = pattern.matcher(url);
      while (matcher.find()) {
        secrets.add(matcher.group(1));
        secrets.add(decode(matcher.group(1)));
      }
    }
    secrets.remove("");
    return secrets.stream().sorted(Comparator.comparingInt(String::length).reversed()).toList();
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return text;
    }
  }

  @Override
  public String toString() {
    return "connection \"" + name + "\"";
  }
}
