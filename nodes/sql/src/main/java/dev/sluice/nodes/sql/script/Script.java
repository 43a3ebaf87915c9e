package dev.sluice.nodes.sql.script;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.jdbc.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An option that holds SQL. Which database will get it is not known when a flow loads, so it is
 * refused then only if none could take it.
 */
public final class Script {
  private static final Pattern BRACES = Pattern.compile("\\{\\{[^}]*+");
  private static final Pattern PASSING = Pattern.compile("(?i)\\b(NOW|UUID|RANDOM\\w+)\\s*\\(");

  /** A date's pattern without minutes, seconds or their fractions. */
  private static final Pattern COARSE =
      Pattern.compile(
          "(?is:FORMATDATE.*?)([\"'])(?=[^\"']*[yuMdH])(?:(?!\\1)[^msS,()])+\\1\\s*[,)]");

  private final String text;
  private final @Nullable Pattern marks;
  private final Map<Syntax, List<Command>> compiled = new ConcurrentHashMap<>();

  private Script(String text, @Nullable Pattern marks) {
    this.text = text;
    this.marks = marks;
  }

  /**
   * SQL whose values are not double braces, but what a pattern finds outside quotes and comments.
   */
  public static Script marked(String text, Pattern marks) {
    return new Script(text, marks);
  }

  boolean isMarked() {
    return marks != null;
  }

  public static Script fromOption(Object option) {
    if (!(option instanceof String text)) {
      throw new OptionException(
          "Expected SQL as text, but found "
              + Values.describe(option)
              + ". Put SQL that starts with braces in quotes.");
    }
    Script script = new Script(text, null);
    script.check(commands -> {});
    return script;
  }

  /** Passes if the statements, as some database would read them, pass a test. */
  public void check(Consumer<List<Command>> test) {
    List<OptionException> mistakes = new ArrayList<>();
    for (Syntax syntax : Syntax.values()) {
      try {
        test.accept(commands(syntax));
        return;
      } catch (OptionException mistake) {
        mistakes.add(mistake);
      }
    }
    throw mistakes.get(0);
  }

  /** The statements, as that database reads them. There is at least one. */
  public List<Command> commands(Dialect dialect) {
    try {
      return commands(Syntax.of(dialect));
    } catch (OptionException mistake) {
      throw new FlowException(
          "Line " + lineAt(mistake.offset()) + " of the SQL: " + mistake.getMessage(), mistake);
    }
  }

  List<Command> commands(Syntax syntax) {
    return compiled.computeIfAbsent(syntax, this::compile);
  }

  private List<Command> compile(Syntax syntax) {
    List<List<Token>> statements = Splitter.split(Lexer.tokens(text, syntax, marks), syntax);
    if (statements.isEmpty()) {
      throw new OptionException("The SQL holds no statement.");
    }
    boolean alone = statements.size() == 1;
    return statements.stream().map(tokens -> new Command(this, tokens, syntax, alone)).toList();
  }

  /** Whether it binds the present moment or a random value, which no later run will have again. */
  public boolean bindsPassingValue() {
    return BRACES
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .anyMatch(braces -> PASSING.matcher(braces).find() && !COARSE.matcher(braces).find());
  }

  /** The SQL as it was written. */
  public String text() {
    return text;
  }

  long lineAt(int offset) {
    return 1 + text.substring(0, offset).chars().filter(character -> character == '\n').count();
  }
}
