package dev.sluice.jdbc;

import dev.sluice.api.Suggestions;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the driver for a URL. {@code DriverManager} would start every driver that there is. */
final class Drivers {
  private static final String MARIADB = "org.mariadb.jdbc.Driver";
  private static final String MYSQL_SCHEME = "jdbc:mysql:";

  /** For each scheme, its drivers in order of preference. */
  private static final Map<String, List<String>> KNOWN =
      Map.of(
          "postgresql", List.of("org.postgresql.Driver"),
          "mariadb", List.of(MARIADB),
          "mysql", List.of("com.mysql.cj.jdbc.Driver", MARIADB),
          "sqlite", List.of("org.sqlite.JDBC"),
          "duckdb", List.of("org.duckdb.DuckDBDriver"));

  private Drivers() {}

  static String scheme(String url) {
    return url.split(":", 3)[1];
  }

  static Driver find(String url, ClassLoader loader) throws SQLException {
    String scheme = scheme(url);
    try {
      List<String> known = KNOWN.get(scheme);
      Driver driver = known == null ? amongOthers(url, loader) : firstPresent(known, loader);
      if (driver != null) {
        return driver;
      }
    } catch (ReflectiveOperationException | ServiceConfigurationError | LinkageError e) {
      throw new SQLException("a JDBC driver cannot be loaded: " + e, e);
    }
    String remedy =
        Suggestions.nearest(scheme, KNOWN.keySet())
            .filter(nearest -> !nearest.equals(scheme))
            .map(nearest -> "Did you mean jdbc:" + nearest + ":?")
            .orElse("Put its jar into the project's lib/ folder.");
    throw new SQLException("there is no driver for jdbc:" + scheme + ": URLs. " + remedy);
  }

  /** The URL as the driver wants it. */
  static String urlFor(Driver driver, String url) {
    boolean standsIn = url.startsWith(MYSQL_SCHEME) && driver.getClass().getName().equals(MARIADB);
    return standsIn ? "jdbc:mariadb:" + url.substring(MYSQL_SCHEME.length()) : url;
  }

  private static @Nullable Driver firstPresent(List<String> classNames, ClassLoader loader)
      throws ReflectiveOperationException {
    for (String name : classNames) {
      if (loader.getResource(name.replace('.', '/') + ".class") != null) {
        return loader.loadClass(name).asSubclass(Driver.class).getConstructor().newInstance();
      }
    }
    return null;
  }

  private static @Nullable Driver amongOthers(String url, ClassLoader loader) throws SQLException {
    for (var provider : ServiceLoader.load(Driver.class, loader).stream().toList()) {
      String name = provider.type().getName();
      if (KNOWN.values().stream().noneMatch(names -> names.contains(name))) {
        Driver driver = provider.get();
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    }
    return null;
  }
}
