package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Scope;
import dev.sluice.api.Variables;
import dev.sluice.api.node.Effects;
import dev.sluice.api.progress.Events;
import dev.sluice.api.progress.Positions;
import dev.sluice.api.progress.Ranges;
import dev.sluice.api.progress.RunInput;
import dev.sluice.api.progress.RunNotes;
import dev.sluice.api.rows.RowSource;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.CommitPoint;
import dev.sluice.api.transaction.DryRun;
import dev.sluice.api.transaction.Participant;
import dev.sluice.api.transaction.Resource;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.RunGlobs;
import dev.sluice.engine.rows.SharedRows;
import java.time.Clock;
import java.util.function.Predicate;

/**
 * What a step may ask of its scope. {@link StepWork}, {@link StepWaits} and {@link Envelope} extend
 * it in turn, so that a message costs one object.
 */
abstract class StepScope implements Scope {
  final LiveNode node;

  /** Changes when a parked message goes on in a new run. */
  RunScope scope;

  StepScope(RunScope scope, LiveNode node) {
    this.scope = scope;
    this.node = node;
  }

  @Override
  public final Variables variables() {
    return scope.variables();
  }

  @Override
  public final Clock clock() {
    return surroundings().clock();
  }

  @Override
  public final RunFiles files() {
    return scope.resources().files();
  }

  @Override
  public final Rows rows(RowSource source) {
    return SharedRows.of(source, new StepRows(scope, node));
  }

  @Override
  public final <T extends Participant> T enlist(Resource<T> resource) {
    return scope.resources().enlist(resource);
  }

  @Override
  public final <T> T service(Class<T> type) {
    if (type == RunNotes.class) {
      return type.cast(new StepNotes(scope.run().trace(), node));
    }
    if (type == RunInput.class) {
      RunInput input = this::inputComesOnce;
      return type.cast(input);
    }
    if (type == RunGlobs.class) {
      return type.cast(new StepGlobs(this));
    }
    if (type == DryRun.class) {
      return type.cast(new StepDryRun(scope.run(), node));
    }
    if (type == CommitPoint.class) {
      return type.cast(new ScopeCommits(scope));
    }
    if (type == Events.class) {
      Events events = scope.nearestOpen().moves().outbox()::publish;
      return type.cast(events);
    }
    if (type == Positions.class) {
      return type.cast(new StepPositions(scope, node));
    }
    if (type == Ranges.class) {
      return type.cast(new StepRanges(scope, node));
    }
    return surroundings().service(type);
  }

  private boolean inputComesOnce() {
    return scope.run().inputComesOnce() || runTakesFilesAway();
  }

  final boolean runTakesFilesAway() {
    Calls calls = new Calls(surroundings());
    Predicate<Object> takesAway = options -> options instanceof Effects its && its.takesFilesAway();
    RunScope root = scope.run().root();
    return calls.leadTo(node.flow(), node.file().version(), takesAway)
        || calls.leadTo(root.flow(), root.file().version(), takesAway);
  }

  @Override
  public final void log(LogLevel level, String text) {
    hideSecretsOfMessage();
    node.file().engine().log(level, node.label(), text, scope.run().trace());
  }

  /** Keeps the secrets of the message at hand out of the run's lines and errors. */
  abstract void hideSecretsOfMessage();

  final Surroundings surroundings() {
    return node.file().engine().surroundings();
  }
}
