package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.rows.RowSource;
import dev.sluice.engine.rows.RowsOwner;
import dev.sluice.engine.rows.SharedRows;
import java.nio.file.Path;

/** Ties rows to the step that made them. */
record StepRows(RunScope scope, LiveNode node) implements RowsOwner {
  @Override
  public Path spoolFolder() {
    return surroundings().stateFolder().resolve("spool");
  }

  @Override
  public void opened(SharedRows rows) {
    scope.run().openRows().add(rows, scope.nearestOpen());
  }

  @Override
  public void closed(SharedRows rows) {
    scope.run().openRows().remove(rows);
  }

  @Override
  public void produced(long rows, RowSource source) {
    scope.nearestOpen().throwIfCancelled();
    if (!source.isProduced() || !scope.countsRows()) {
      return;
    }
    if (rows > 0) {
      node.gauges().madeRows(scope.run().trace(), rows);
    }
    Launch launch = scope.run().launch();
    if (launch != null) {
      launch.progress().add(node.node().info().type(), rows, source);
    }
  }

  @Override
  public void pulled(long nanos) {
    node.gauges().pulled(scope.run().trace(), nanos);
  }

  @Override
  public FlowException blame(RuntimeException error) {
    return node.blame(error);
  }

  private Surroundings surroundings() {
    return scope.run().engine().surroundings();
  }
}
