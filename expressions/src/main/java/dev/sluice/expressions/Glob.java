package dev.sluice.expressions;

import dev.sluice.api.transaction.RunFiles;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;

/**
 * A path with wildcards.
 *
 * @param folder what stands before the first name with a wildcard
 * @param below matches paths that start in that folder
 * @param hiddenNames matches the hidden names that the glob asks for
 */
record Glob(
    Path folder, String pattern, PathMatcher below, int depth, List<PathMatcher> hiddenNames)
    implements RunFiles.Selection {
  private static final String WILDCARDS = "*?[{";
  private static final String SPECIAL = "*?[]{},\\";

  /** A name that starts with a dot, or with the ~$ of an office program's lock file. */
  private static final Pattern HIDDEN_START =
      Pattern.compile("(?:^|[/{,])((?:\\.|~\\$)[^/{},\\[\\\\]*)");

  /**
   * Empty if the text has no wildcard or is no glob, such as a name with one bracket.
   *
   * @param literal the characters that stand for themselves, whatever they are
   */
  static Optional<Glob> parse(String text, BitSet literal, Function<String, Path> resolver) {
    OptionalInt firstWildcard =
        IntStream.range(0, text.length())
            .filter(i -> !literal.get(i) && WILDCARDS.indexOf(text.charAt(i)) >= 0)
            .findFirst();
    if (firstWildcard.isEmpty()) {
      return Optional.empty();
    }
    String folder = PathTemplate.folderBefore(text, firstWildcard.getAsInt());
    String pattern = escaped(text, folder.length(), literal);
    int depth =
        pattern.contains("**")
            ? Integer.MAX_VALUE
            : 1 + (int) pattern.chars().filter(character -> character == '/').count();
    try {
      List<PathMatcher> hiddenNames =
          HIDDEN_START
              .matcher(pattern)
              .results()
              .map(start -> matcher(start.group(1) + "*"))
              .toList();
      return Optional.of(
          new Glob(resolver.apply(folder), pattern, matcher(pattern), depth, hiddenNames));
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  private static String escaped(String text, int from, BitSet literal) {
    StringBuilder pattern = new StringBuilder();
    for (int i = from; i < text.length(); i++) {
      if (literal.get(i) && SPECIAL.indexOf(text.charAt(i)) >= 0) {
        pattern.append('\\');
      }
      pattern.append(text.charAt(i));
    }
    return pattern.toString();
  }

  private static PathMatcher matcher(String pattern) {
    // As in a shell, and unlike Java's own globs, **/ may stand for no folder at all.
    return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
  }

  List<Path> matches(RunFiles files) {
    return files.list(folder, depth).stream().filter(this::covers).toList();
  }

  @Override
  public boolean covers(Path file) {
    Path relative = folder.relativize(file);
    for (Path name : relative) {
      boolean hidden = name.toString().startsWith(".") || name.toString().startsWith("~$");
      if (hidden && hiddenNames.stream().noneMatch(asked -> asked.matches(name))) {
        return false;
      }
    }
    return below.matches(relative);
  }
}
