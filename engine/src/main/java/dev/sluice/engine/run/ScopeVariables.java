package dev.sluice.engine.run;

import dev.sluice.api.SessionFields;
import dev.sluice.api.Variables;
import dev.sluice.engine.graph.Flow;
import dev.sluice.engine.secrets.Secrets;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parameters, metadata and session fields of one scope. */
final class ScopeVariables implements Variables, SessionFields {
  private final Run run;
  private final Flow flow;
  private volatile Map<String, Object> parameters;
  private volatile Map<String, Object> fields = Map.of();
  private Set<String> changed = Set.of();
  private volatile RangeRun.@Nullable Work rangeWork;

  ScopeVariables(Run run, Flow flow, Map<String, Object> parameters) {
    this.run = run;
    this.flow = flow;
    this.parameters = parameters;
  }

  /** Those of a nested scope, which starts with this one's session fields. */
  ScopeVariables nest(Flow nestedFlow, Map<String, Object> nestedParameters) {
    List<String> secrets =
        nestedParameters.equals(parameters) ? List.of() : Secrets.among(nestedParameters);
    if (!secrets.isEmpty()) {
      run.trace().hideToo(secrets);
    }
    ScopeVariables nested = new ScopeVariables(run, nestedFlow, nestedParameters);
    nested.fields = fields;
    return nested;
  }

  /** Goes on where an earlier run left off. */
  void inherit(ScopeVariables earlier) {
    parameters = earlier.parameters;
    fields = earlier.fields;
  }

  /** Takes on those of the run that has ordered a range, perhaps in another process. */
  void workOn(RangeRun.Work work) {
    fields = work.input().session();
    rangeWork = work;
  }

  RangeRun.@Nullable Work rangeWork() {
    return rangeWork;
  }

  Flow flow() {
    return flow;
  }

  @Override
  public Map<String, Object> parameters() {
    return parameters;
  }

  @Override
  public Map<String, Object> globals() {
    return run.engine().surroundings().globals();
  }

  @Override
  public @Nullable String environment(String name) {
    return run.engine().surroundings().environment().get(name);
  }

  @Override
  public Map<String, Object> metadata() {
    RangeRun.Work work = rangeWork;
    if (work != null) {
      return work.input().metadata();
    }
    Map<String, Object> pipeline = new LinkedHashMap<>();
    pipeline.put("name", flow.name());
    pipeline.put("versionMajor", flow.header().version().major());
    pipeline.put("versionMinor", flow.header().version().minor());
    Map<String, Object> execution = new LinkedHashMap<>();
    execution.put("key", run.trace().id());
    execution.put("startTimestamp", run.startMillis());
    execution.put("redelivery", run.dutiesHeld().stream().anyMatch(Duty::isRedelivery));
    return new TreeMap<>(Map.of("pipeline", pipeline, "execution", execution));
  }

  @Override
  public SessionFields session() {
    return this;
  }

  @Override
  public Map<String, Object> all() {
    return fields;
  }

  @Override
  public void putAll(Map<String, Object> added) {
    change(added.keySet(), copy -> copy.putAll(added));
  }

  @Override
  public void deleteAll(Collection<String> names) {
    change(names, copy -> names.forEach(copy::remove));
  }

  private synchronized void change(Collection<String> names, Consumer<Map<String, Object>> edit) {
    Map<String, Object> copy = new LinkedHashMap<>(fields);
    edit.accept(copy);
    fields = Collections.unmodifiableMap(copy);
    if (changed.isEmpty()) {
      changed = new LinkedHashSet<>();
    }
    changed.addAll(names);
  }

  /** Passes this scope's changes on to the scope around it. */
  synchronized void mergeInto(ScopeVariables outer) {
    if (!changed.isEmpty()) {
      outer.change(changed, this::repeatChangesIn);
    }
  }

  private void repeatChangesIn(Map<String, Object> other) {
    for (String name : changed) {
      if (fields.containsKey(name)) {
        other.put(name, fields.get(name));
      } else {
        other.remove(name);
      }
    }
  }
}
