package dev.sluice.engine.run;

import dev.sluice.api.progress.Position;
import dev.sluice.api.progress.Positions;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.MarkStore;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The positions of one step, as one scope sees them. */
record StepPositions(RunScope scope, LiveNode node) implements Positions {

  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Override
  public Position claim(String kind, String reads, List<?> variant) {
    Mark.Owner owner = node.markOwner(kind, reads);
    String name = Mark.nameFor(variant);
    Bookkeeper bookkeeper = scope.run().engine().surroundings().bookkeeper();
    String busy =
        "Another run has been using this step's " + kind + " for a minute. Let it end first.";
    String claim = owner.claim(name);
    Run run = scope.run();
    run.claims().take(claim, () -> bookkeeper.claim(claim, PATIENCE, busy, run::throwIfCancelled));
    return new Claimed(scope, bookkeeper.marks(), new Mark(owner, name, null));
  }

  private record Claimed(RunScope scope, MarkStore store, Mark blank) implements Position {

    @Override
    public @Nullable Object value() {
      Optional<Mark> moved = scope.nearestOpen().moves().find(blank);
      return moved.isPresent() ? moved.get().value() : stored();
    }

    @Override
    public @Nullable Object stored() {
      return store.find(blank.owner(), blank.name()).map(Mark::value).orElse(null);
    }

    @Override
    public void commitAt(Object value) {
      new ScopeCommits(scope.nearestOpen())
          .commitWith(new Mark(blank.owner(), blank.name(), value), List.of());
    }

    @Override
    public void moveTo(@Nullable Object value) {
      scope.nearestOpen().moves().add(new Mark(blank.owner(), blank.name(), value));
    }
  }
}
