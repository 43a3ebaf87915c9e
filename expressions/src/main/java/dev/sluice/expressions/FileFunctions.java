package dev.sluice.expressions;

import dev.sluice.api.Scope;
import org.jspecify.annotations.Nullable;

/** Functions on files, as the run sees them. */
final class FileFunctions {
  private FileFunctions() {}

  @Builtin(
      signature = "FILEEXISTS(path)",
      help = "Whether there is such a file.",
      examples = "FILEEXISTS('in/missing.csv') -> false")
  static boolean fileExists(Scope scope, @Nullable String path) {
    return path != null && scope.files().exists(PathTemplate.inProject(path, scope));
  }

  @Builtin(
      signature = "FILESIZE(path)",
      help = "The file's size in bytes. A missing file is an error.")
  static long fileSize(Scope scope, String path) {
    if (!fileExists(scope, path)) {
      throw new BadValue(path, "is no file. Test it with FILEEXISTS.");
    }
    return scope.files().size(PathTemplate.inProject(path, scope));
  }
}
