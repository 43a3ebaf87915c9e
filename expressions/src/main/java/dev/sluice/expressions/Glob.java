package dev.sluice.expressions;

import dev.sluice.api.Scope;
import dev.sluice.api.transaction.RunGlobs;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Matcher;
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
    implements RunGlobs.Selection {
  private static final String WILDCARDS = "*?[{";
  private static final String SPECIAL = "*?[]{},\\";

  private static final Pattern LETTER_OR_EXACT =
      Pattern.compile("\\\\.|\\[[^]]*|([\\p{Lu}\\p{Ll}])");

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
              .map(start -> matcher(inAnyCase(start.group(1)) + "*"))
              .toList();
      PathMatcher below = matcher(inAnyCase(pattern));
      return Optional.of(new Glob(resolver.apply(folder), pattern, below, depth, hiddenNames));
    } catch (PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  private static String escaped(String text, int from, BitSet literal) {
    StringBuilder pattern = new StringBuilder();
    for (int i = from; i < text.length(); i++) {
      char character = text.charAt(i);
      if (literal.get(i) && (SPECIAL.indexOf(character) >= 0 || Character.isLetter(character))) {
        pattern.append('\\');
      }
      pattern.append(character);
    }
    return pattern.toString();
  }

  /** Letters in brackets keep their case, and so do escaped ones, which values have brought. */
  private static String inAnyCase(String pattern) {
    return LETTER_OR_EXACT
        .matcher(pattern)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    part.group(1) == null ? part.group() : cases(part.group())));
  }

  private static String cases(String letter) {
    int code = letter.codePointAt(0);
    return "[%c%c]".formatted(Character.toLowerCase(code), Character.toUpperCase(code));
  }

  private static PathMatcher matcher(String pattern) {
    // As in a shell, and unlike Java's own globs, **/ may stand for no folder at all.
    return FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("**/", "{**/,}"));
  }

  List<Path> matches(Scope scope, RunGlobs.Purpose purpose) {
    List<Path> found = scope.files().list(folder, depth).stream().filter(this::covers).toList();
    return scope.service(RunGlobs.class).select(this, found, purpose);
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
