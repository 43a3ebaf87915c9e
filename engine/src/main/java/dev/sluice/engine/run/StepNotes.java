package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.progress.RunNotes;
import dev.sluice.engine.history.Trace;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** What one step adds to the history of one run. */
record StepNotes(Trace trace, LiveNode node) implements RunNotes {
  @Override
  public void countRows(long rows) {
    node.gauges().madeRows(trace, rows);
  }

  @Override
  public void storedAtOnce() {
    trace.stored(node.label());
  }

  @Override
  public void describe(String subject) {
    trace.describe(subject);
  }

  @Override
  public void keepInput(Supplier<Message> original, long bytes) {
    trace.input().weigh(bytes);
    trace.keep(() -> Tracing.input(trace, node, 0, original.get().properties(), List.of()));
  }

  @Override
  public void storeInput(Message original) {
    trace.store(Tracing.input(trace, node, 0, original.properties(), List.of()));
  }

  @Override
  public void setAside(Map<String, Object> ticket, String explanation) {
    node.file().engine().log(LogLevel.WARN, node.label(), explanation, trace);
    trace.keep(() -> Tracing.input(trace, node, 0, ticket, List.of()));
  }
}
