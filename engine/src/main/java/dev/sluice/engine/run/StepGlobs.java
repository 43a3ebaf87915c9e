package dev.sluice.engine.run;

import dev.sluice.api.LogLevel;
import dev.sluice.api.transaction.RunGlobs;
import dev.sluice.engine.files.GlobMatches;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One step's share in its run's globs. */
record StepGlobs(StepScope step) implements RunGlobs {
  @Override
  public List<Path> select(Selection glob, List<Path> found, Purpose purpose) {
    if (!step.runTakesFilesAway()) {
      return found;
    }
    List<Path> selected = matches().select(step.node, glob, found, purpose);
    if (selected.size() < found.size()) {
      tellOfThoseLeft(found, new HashSet<>(selected));
    }
    return selected;
  }

  private void tellOfThoseLeft(List<Path> found, Set<Path> selected) {
    List<Path> left = found.stream().filter(file -> !selected.contains(file)).toList();
    String more = left.size() == 1 ? "" : " and " + (left.size() - 1) + " more";
    step.log(
        LogLevel.INFO,
        "Leaves %s%s, with which the steps before have not dealt."
            .formatted(step.files().display(left.get(0)), more));
  }

  @Override
  public void spare(Path file) {
    matches().spare(file);
  }

  private GlobMatches matches() {
    return step.scope.transaction().files().matches();
  }
}
