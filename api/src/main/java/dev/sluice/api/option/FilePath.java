package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.transaction.RunGlobs;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path that starts in the project's folder. A value filled into it cannot be null, nor lead out
 * of the folder written before it. A path that is one whole expression is taken as it is.
 */
public interface FilePath {
  /** The absolute, normalised path. */
  default Path resolve(Message message, Scope scope) {
    return resolve(message, scope, null);
  }

  /** The path for a row or record, which is {@code item} in double braces. */
  Path resolve(Message message, Scope scope, @Nullable Object item);

  /** Whether it ends in a slash. */
  boolean namesFolder(Message message, Scope scope);

  /**
   * The files that the path names, in name order, if it may be a glob. Only wildcards that the
   * flow's author wrote count, or those of one whole expression that names no existing file.
   * Without wildcards it is the one path, whether or not that exists. One whole expression may also
   * give an array of paths. A glob gives what {@link RunGlobs} selects. Blocks.
   */
  List<Path> matches(Message message, Scope scope);

  /** Like {@link #matches}, but one whole expression is one path, so that no data picks more. */
  List<Path> matchesAsWritten(Message message, Scope scope, RunGlobs.Purpose purpose);
}
