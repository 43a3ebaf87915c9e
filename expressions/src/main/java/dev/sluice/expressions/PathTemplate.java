package dev.sluice.expressions;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.remote.RemotePath;
import dev.sluice.api.rows.Rows;
import dev.sluice.api.transaction.RunGlobs.Purpose;
import dev.sluice.api.value.Values;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path with double braces. What is filled in stays below the folder written before it. */
record PathTemplate(Template template) implements FilePath {
  /** References whose values the operator or a trigger sets, as opposed to a message's data. */
  private static final Pattern SETTING = Pattern.compile("(param|global|env|msg\\.file)[.\\[].*");

  /** The path as text, and which of its characters came from values. */
  private record Filled(String text, BitSet fromValues) {}

  @Override
  public Path resolve(Message message, Scope scope, @Nullable Object item) {
    return inProject(fill(message, scope, item).text(), scope);
  }

  @Override
  public List<Path> matches(Message message, Scope scope) {
    if (template.isOneExpression()
        && template.expressions().get(0).evaluate(message, scope, null) instanceof List<?> paths) {
      return paths.stream().map(element -> listed(element, scope)).toList();
    }
    Filled filled = fill(message, scope, null);
    Path path = inProject(filled.text(), scope);
    Glob glob = globOf(filled, path, scope);
    return glob == null ? List.of(path) : glob.matches(scope, Purpose.READ);
  }

  @Override
  public List<Path> matchesAsWritten(Message message, Scope scope, Purpose purpose) {
    Filled filled = fill(message, scope, null);
    Path path = inProject(filled.text(), scope);
    Glob glob = template.isOneExpression() ? null : globOf(filled, path, scope);
    return glob == null ? List.of(path) : glob.matches(scope, purpose);
  }

  /** Null if it is no glob, or if a file has just that name. */
  private static @Nullable Glob globOf(Filled filled, Path path, Scope scope) {
    return Glob.parse(filled.text(), filled.fromValues(), folder -> inProject(folder, scope))
        .filter(unused -> !scope.files().exists(path))
        .orElse(null);
  }

  @Override
  public boolean namesFolder(Message message, Scope scope) {
    String path = fill(message, scope, null).text();
    return folderBefore(path, path.length()).equals(path);
  }

  private Path listed(@Nullable Object element, Scope scope) {
    if (element instanceof String path && !path.isEmpty()) {
      return inProject(path, scope);
    }
    throw new FlowException(
        "%s should be paths, but holds %s."
            .formatted(template.source(0), Values.describe(element)));
  }

  static Path inProject(String path, Scope scope) {
    try {
      return scope.files().resolve(path);
    } catch (InvalidPathException e) {
      throw new FlowException(Values.describe(path) + " is not a path: " + e.getReason() + ".", e);
    }
  }

  /** The folder part of what stands before a position, with its last separator. */
  static String folderBefore(String path, int position) {
    int slash = path.lastIndexOf('/', position - 1);
    return path.substring(
        0, Math.max(slash, path.lastIndexOf(File.separatorChar, position - 1)) + 1);
  }

  private Filled fill(Message message, Scope scope, @Nullable Object item) {
    int count = template.expressions().size();
    String[] values = new String[count];
    int[] starts = new int[count];
    StringBuilder filling = new StringBuilder(template.literals().get(0));
    for (int i = 0; i < count; i++) {
      values[i] = value(i, message, scope, item);
      starts[i] = filling.length();
      filling.append(values[i]).append(template.literals().get(i + 1));
    }
    String path = filling.toString();
    if (path.isEmpty()) {
      throw new FlowException("The path is empty. Name a file.");
    }
    BitSet fromValues = new BitSet();
    for (int i = 0; i < count && !template.isOneExpression(); i++) {
      fromValues.set(starts[i], starts[i] + values[i].length());
      if (!isConfiguredFolder(i, values[i])) {
        refuseEscape(path, starts[i], values[i], scope);
      }
    }
    return new Filled(path, fromValues);
  }

  private String value(int index, Message message, Scope scope, @Nullable Object item) {
    Object value = template.expressions().get(index).evaluate(message, scope, item);
    if (value == null || value instanceof Map || value instanceof List || value instanceof Rows) {
      throw new FlowException(
          "The path needs a value for "
              + template.source(index)
              + ", which is "
              + Values.describe(value)
              + ". Check the name, or give a DEFAULT.");
    }
    return Values.text(value);
  }

  /** As in {@code {{ param.folder }}/a.csv}, which may name any folder by its absolute path. */
  private boolean isConfiguredFolder(int index, String value) {
    return index == 0
        && template.literals().get(0).isEmpty()
        && template.literals().get(1).startsWith("/")
        && (new File(value).isAbsolute() || RemotePath.START.matcher(value).lookingAt())
        && SETTING.matcher(template.source(index)).matches();
  }

  private static void refuseEscape(String path, int start, String value, Scope scope) {
    String folder = folderBefore(path, start);
    // The rest of the name counts too: a value of one dot may stand beside another.
    int slash = path.indexOf('/', start + value.length());
    Path reached = inProject(slash < 0 ? path : path.substring(0, slash + 1), scope);
    if (!reached.startsWith(inProject(folder, scope))) {
      throw new FlowException(
          "The value "
              + Values.describe(value)
              + " leads out of "
              + (folder.isEmpty() ? "the project's folder" : "the folder " + folder)
              + ". If that is meant, make the whole path one expression.");
    }
  }
}
