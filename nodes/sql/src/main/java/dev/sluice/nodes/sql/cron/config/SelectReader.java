package dev.sluice.nodes.sql.cron.config;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.nodes.sql.cron.config.Select.Dependency;
import dev.sluice.nodes.sql.script.SelectShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the numbered keys of a config into a tree of selects. */
final class SelectReader {
  private static final Pattern DEPENDENCY = Pattern.compile("(\\d{1,9})\\s*:\\s*(\\d{1,9})");

  private final Keys keys;
  private final Rules rules;
  private final Mistakes mistakes;
  private final NavigableMap<Integer, Property> statements;
  private final NavigableMap<Integer, Property> dependencies;
  private final NavigableMap<Integer, Property> limits;
  private final NavigableMap<Integer, Property> fillers;
  private final NavigableMap<Integer, Property> names;
  private final Map<Integer, Select> selects = new LinkedHashMap<>();
  private final Map<Integer, Integer> mostColumns = new HashMap<>();

  SelectReader(Keys keys, Rules rules, Mistakes mistakes) {
    this.keys = keys;
    this.rules = rules;
    this.mistakes = mistakes;
    statements = keys.takeNumbered("select");
    dependencies = keys.takeNumbered("dependencies");
    limits = keys.takeNumbered("limit");
    fillers = keys.takeNumbered("empty");
    names = keys.takeNumbered("name");
  }

  List<Select> read() {
    checkNumbers();
    statements.forEach((number, property) -> selects.put(number, select(number, property)));
    return List.copyOf(selects.values());
  }

  private void checkNumbers() {
    if (statements.isEmpty()) {
      mistakes.add(0, "select.0 is missing. It is the query whose rows come first.");
    }
    int expected = 0;
    for (Map.Entry<Integer, Property> select : statements.entrySet()) {
      if (select.getKey() != expected) {
        mistakes.add(
            select.getValue(),
            "select." + expected + " is missing. Number the selects from 0, without gaps.");
      }
      expected = select.getKey() + 1;
    }
    for (Map<Integer, Property> family : List.of(dependencies, limits, fillers, names)) {
      family.forEach(
          (number, property) -> {
            if (!statements.containsKey(number)) {
              mistakes.add(property, "There is no select." + number + ".");
            }
          });
    }
  }

  private Select select(int number, Property statement) {
    Property limit = limits.get(number);
    Property filler = fillers.get(number);
    Property name = names.get(number);
    int before = mistakes.list().size();
    List<Dependency> columns = dependenciesOf(number);
    boolean dependenciesAreSound = mistakes.list().size() == before;
    Select select =
        new Select(
            number,
            name == null ? "select" + number : name.value(),
            new CronSql(statement),
            columns,
            limit == null ? 0 : keys.wholeNumber(limit),
            filler == null ? null : filler(filler));
    if (dependenciesAreSound) {
      checkAncestry(select);
      checkSql(select);
    }
    return select;
  }

  private List<Dependency> dependenciesOf(int number) {
    Property property = dependencies.get(number);
    if (property == null) {
      return List.of();
    }
    List<Dependency> found = new ArrayList<>();
    for (String entry : property.value().split(",", -1)) {
      Matcher parts = DEPENDENCY.matcher(entry.strip());
      if (!parts.matches()) {
        mistakes.add(
            property,
            Values.describe(entry.strip()) + " is not SELECT:COLUMN, as in 0:2 or 0:2,0:3.");
        continue;
      }
      Dependency dependency =
          new Dependency(
              Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), property);
      String problem = problemOf(dependency, number);
      if (problem == null) {
        found.add(dependency);
      } else {
        mistakes.add(property, problem);
      }
    }
    return List.copyOf(found);
  }

  private @Nullable String problemOf(Dependency dependency, int number) {
    if (dependency.select() >= number) {
      return "select.%s can depend only on an earlier select, and select.%s is none."
          .formatted(number, dependency.select());
    }
    if (dependency.column() == 0) {
      return "There is no column 0. Columns count from 1.";
    }
    int most = mostColumns.getOrDefault(dependency.select(), Integer.MAX_VALUE);
    return dependency.column() > most ? dependency.lacksColumn(most) : null;
  }

  private void checkAncestry(Select select) {
    Set<Integer> ancestors = new HashSet<>();
    for (Select above = selects.get(select.parent());
        above != null;
        above = selects.get(above.parent())) {
      ancestors.add(above.number());
    }
    for (Dependency dependency : select.dependencies()) {
      if (!ancestors.isEmpty() && !ancestors.contains(dependency.select())) {
        mistakes.add(
            dependency.property(),
            "select.%s is not below select.%s, so their rows do not belong together. Depend on one select and its ancestors."
                .formatted(select.parent(), dependency.select()));
      }
    }
  }

  private void checkSql(Select select) {
    try {
      select
          .sql()
          .check(
              found -> {
                rules.checkSelect(select, found);
                SelectShape shape = found.get(0).command().shape();
                shape.mostColumns().ifPresent(most -> mostColumns.put(select.number(), most));
              });
    } catch (OptionException e) {
      mistakes.add(select.sql().property(), e.getMessage());
    }
  }

  private Select.@Nullable Filler filler(Property property) {
    try (var records = CsvReader.builder().fieldSeparator(';').ofCsvRecord(property.value())) {
      return new Select.Filler(property.value(), records.iterator().next().getFields());
    } catch (CsvParseException | IOException e) {
      mistakes.add(property, "Expected a line of CSV with ; between its values.");
      return null;
    }
  }
}
