package dev.sluice.nodes.sql.cron.config;

import dev.sluice.api.option.OptionException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a config and finds all its mistakes. */
final class ConfigReader {
  private final Keys keys;
  private final Mistakes mistakes;

  ConfigReader(byte[] content, String file, Map<String, String> constants, Mistakes mistakes) {
    this.keys = new Keys(PropertyFile.read(content, file, constants, mistakes), mistakes);
    this.mistakes = mistakes;
  }

  /** The config, or null if it has mistakes. */
  @Nullable CronConfig read() {
    Property alias = keys.take("db_alias");
    Map<Integer, Property> variables = variables();
    Rules rules = new Rules(variables);
    List<Select> selects = new SelectReader(keys, rules, mistakes).read();
    CronSql pre = around("pre.statement", rules);
    CronSql post = around("post.statement", rules);
    boolean split = keys.takeFlag("result.split");
    boolean raw = keys.takeFlag("use_raw_content");
    boolean encodeBlob = keys.takeFlag("encode_blob");
    Property saveAsCsv = keys.take("save_as_csv");
    keys.reportUnknown();
    if (alias == null) {
      mistakes.add(0, "db_alias is missing. It names a connection of sluice.yaml.");
      return null;
    }
    CronConfig config =
        new CronConfig(alias, selects, variables, pre, post, split, raw, encodeBlob, saveAsCsv);
    if (split && mistakes.list().isEmpty()) {
      config.secondRoot().ifPresent(this::refuseBesideSplit);
    }
    return mistakes.list().isEmpty() ? config : null;
  }

  private void refuseBesideSplit(Select root) {
    mistakes.add(
        root.sql().property(),
        "With result.split, each select but the first needs dependencies. Add dependencies.%s=0:1."
            .formatted(root.number()));
  }

  private Map<Integer, Property> variables() {
    Map<Integer, Property> variables = new HashMap<>();
    for (Property variable : keys.takePrefixed("MSG_CALL_")) {
      int number = keys.wholeNumber(variable);
      Property earlier = number < 0 ? null : variables.putIfAbsent(number, variable);
      if (number >= 0 && number < Placeholder.FIRST_VARIABLE) {
        mistakes.add(variable, "A variable's number must be 100 or more, but is " + number + ".");
      } else if (earlier != null) {
        mistakes.add(variable, earlier.key() + " has the number " + number + " too. Take another.");
      }
    }
    return Map.copyOf(variables);
  }

  private @Nullable CronSql around(String key, Rules rules) {
    Property property = keys.take(key);
    if (property == null) {
      return null;
    }
    CronSql sql = new CronSql(property);
    try {
      sql.check(rules::checkAround);
    } catch (OptionException e) {
      mistakes.add(property, e.getMessage());
    }
    return sql;
  }
}
