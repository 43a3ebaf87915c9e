package dev.sluice.engine.project;

import dev.sluice.api.Suggestions;
import dev.sluice.engine.document.Element;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.document.Problem;
import dev.sluice.engine.document.Problems;
import dev.sluice.engine.document.YamlReader;
import dev.sluice.engine.option.RecordType;
import dev.sluice.jdbc.ConnectionSettings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads {@code sluice.yaml}: applies a profile, fills in the environment, and checks it. */
final class SettingsReader {
  private final EnvironmentReferences references;
  private final List<ConnectionSettings> databases = new ArrayList<>();
  private final Map<String, Element.Mapping> others = new LinkedHashMap<>();
  private final Map<String, List<Problem>> faults = new LinkedHashMap<>();

  private SettingsReader(Map<String, String> environment) {
    this.references = new EnvironmentReferences(environment);
  }

  static Settings read(Path home, ProjectOptions options) {
    Problems problems = new Problems();
    Path file = home.resolve(Settings.FILE);
    Element document = Files.exists(file) ? YamlReader.read(file, Settings.FILE, problems) : null;
    problems.throwIfAny();
    return of(document == null ? Element.of(null, Place.of(Settings.FILE)) : document, options);
  }

  static Settings of(Element document, ProjectOptions options) {
    return new SettingsReader(options.environment()).bind(document, options.profile());
  }

  private Settings bind(Element document, @Nullable String profile) {
    Problems problems = new Problems();
    Element.Mapping top =
        withProfile(mapping(document, "The settings", problems), profile, problems);
    Element.Mapping rest = top.filter(key -> !key.equals("connections") && !key.equals("profiles"));
    Settings.Document general =
        RecordType.of(Settings.Document.class)
            .bind(references.fill(rest, problems), Settings.FILE, () -> problems);
    Element.Mapping connections = mapping(top.get("connections"), "\"connections\"", problems);
    problems.throwIfAny();

    connections.entries().forEach((name, entry) -> addConnection(name, entry.element()));
    Settings settings = new Settings(databases, others, faults, Objects.requireNonNull(general));
    checkState(settings, top.get("state"));
    return settings;
  }

  private void addConnection(String name, Element written) {
    Problems problems = new Problems();
    Element filled = references.fill(written, problems);
    if (problems.count() == 0 && filled instanceof Element.Mapping other && isOther(other)) {
      others.put(name, other);
      return;
    }
    Settings.Connection database =
        problems.count() > 0 ? null : bindConnection(name, filled, problems);
    if (database == null) {
      faults.put(name, problems.list());
    } else {
      databases.add(database.named(name));
    }
  }

  private static void checkState(Settings settings, @Nullable Element written) {
    String name = settings.general().state();
    // A connection at fault is told of when the state is needed, which it is not in a test.
    if (name == null || written == null || settings.faults().containsKey(name)) {
      return;
    }
    List<String> fitting = settings.postgresConnections();
    if (!fitting.contains(name)) {
      throw new InvalidFlowException(
          written.place(),
          "\"state\" names a PostgreSQL connection, and there is none called \"%s\".%s"
              .formatted(name, Suggestions.forName(name, fitting)));
    }
  }

  private static boolean isOther(Element.Mapping connection) {
    return connection.get("url") instanceof Element.Scalar url && !url.text().startsWith("jdbc:");
  }

  private static Settings.@Nullable Connection bindConnection(
      String name, Element element, Problems problems) {
    String owner = "The connection \"" + name + "\"";
    if (element instanceof Element.Mapping) {
      return RecordType.of(Settings.Connection.class).bind(element, owner, () -> problems);
    }
    // The value is not shown, as it may be a URL with a password.
    problems.add(element.place(), owner + " must be a mapping, as in {url: \"jdbc:...\"}.");
    return null;
  }

  private static Element.Mapping mapping(
      @Nullable Element element, String what, Problems problems) {
    if (element instanceof Element.Mapping mapping) {
      return mapping;
    }
    if (element != null && !element.isNull()) {
      problems.add(element.place(), what + " must be a mapping of names to values.");
    }
    return Element.Mapping.empty(Place.of(Settings.FILE));
  }

  private static Element.Mapping withProfile(
      Element.Mapping top, @Nullable String name, Problems problems) {
    Element.Mapping profiles = mapping(top.get("profiles"), "\"profiles\"", problems);
    if (name == null) {
      return top;
    }
    if (!profiles.entries().containsKey(name)) {
      problems.add(
          profiles.place(),
          "There is no profile \""
              + name
              + "\"."
              + Suggestions.forName(name, profiles.entries().keySet()));
    }
    Map<String, Element.Entry> merged = new LinkedHashMap<>(top.entries());
    mapping(profiles.get(name), "A profile", problems)
        .entries()
        .forEach((key, entry) -> merged.merge(key, entry, SettingsReader::override));
    return new Element.Mapping(top.place(), merged);
  }

  /**
   * A profile replaces a connection or global whole, so one server's password never goes to
   * another.
   */
  private static Element.Entry override(Element.Entry general, Element.Entry profile) {
    if (general.element() instanceof Element.Mapping base
        && profile.element() instanceof Element.Mapping changes) {
      Map<String, Element.Entry> merged = new LinkedHashMap<>(base.entries());
      merged.putAll(changes.entries());
      return new Element.Entry(general.keyPlace(), new Element.Mapping(base.place(), merged));
    }
    return profile;
  }
}
