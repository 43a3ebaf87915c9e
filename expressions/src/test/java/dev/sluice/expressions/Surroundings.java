package dev.sluice.expressions;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.SessionFields;
import dev.sluice.api.Variables;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.RunGlobs;
import dev.sluice.api.transaction.StagedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The least that expressions need around them: variables, a frozen clock, and files on disk. */
final class Surroundings implements Scope, Variables, SessionFields, RunFiles, RunGlobs {
  static final Instant NOW = Instant.parse("2027-03-27T10:15:30Z");

  private final Path home;
  private final ZoneId zone;
  private final Map<String, Object> session = new HashMap<>();

  Surroundings() {
    this(Path.of("target").toAbsolutePath(), ZoneOffset.UTC);
  }

  Surroundings(Path home, ZoneId zone) {
    this.home = home;
    this.zone = zone;
  }

  Object evaluate(Object raw, Object payload) {
    return Expressions.expression(raw).evaluate(Message.of(payload), this);
  }

  /** The value of what would stand between double braces. */
  Object value(String expression) {
    return evaluate("{{ " + expression + " }}", null);
  }

  @Override
  public Variables variables() {
    return this;
  }

  @Override
  public Clock clock() {
    return Clock.fixed(NOW, zone);
  }

  @Override
  public RunFiles files() {
    return this;
  }

  @Override
  public Map<String, Object> parameters() {
    return Map.of(
        "file", "orders.csv", "limit", 10L, "folder", home.resolveSibling("share").toString());
  }

  @Override
  public Map<String, Object> globals() {
    return Map.of("my-name", "Ada");
  }

  @Override
  public String environment(String name) {
    return name.equals("REGION") ? "north" : null;
  }

  @Override
  public Map<String, Object> metadata() {
    return Map.of("pipeline", Map.of("name", "load"));
  }

  @Override
  public SessionFields session() {
    return this;
  }

  @Override
  public Map<String, Object> all() {
    return Map.copyOf(session);
  }

  @Override
  public void putAll(Map<String, Object> fields) {
    session.putAll(fields);
  }

  @Override
  public void deleteAll(Collection<String> names) {
    session.keySet().removeAll(names);
  }

  @Override
  public Path home() {
    return home;
  }

  @Override
  public boolean exists(Path file) {
    return Files.isRegularFile(file);
  }

  @Override
  public long size(Path file) {
    return file.toFile().length();
  }

  @Override
  public List<Path> list(Path folder, int depth) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Rows rows(RowSource source) {
    throw unused();
  }

  @Override
  public <T extends Participant> T enlist(Resource<T> resource) {
    throw unused();
  }

  @Override
  public <T> T service(Class<T> type) {
    return type.cast(this);
  }

  @Override
  public void log(LogLevel level, String text) {
    throw unused();
  }

  @Override
  public InputStream open(Path file) {
    throw unused();
  }

  @Override
  public Optional<Joint> lastJoint(Path file) {
    return Optional.empty();
  }

  @Override
  public Optional<Path> movedTo(Path file) {
    return Optional.empty();
  }

  @Override
  public List<Path> select(Selection glob, List<Path> found, Purpose purpose) {
    return found;
  }

  @Override
  public void spare(Path file) {
    throw unused();
  }

  @Override
  public boolean isWritten(Path file) {
    return false;
  }

  @Override
  public Optional<Path> onDisk(Path file) {
    throw unused();
  }

  @Override
  public StagedFile create(Path file, boolean replace) {
    throw unused();
  }

  @Override
  public void append(Path file, Joint joint, Content content) {
    throw unused();
  }

  @Override
  public boolean delete(Path file) {
    throw unused();
  }

  @Override
  public boolean move(Path from, Path to, boolean replace) {
    throw unused();
  }

  private static AssertionError unused() {
    return new AssertionError("An expression only reads");
  }
}
