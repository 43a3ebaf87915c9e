package dev.sluice.cli;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.text.ByteOrderMark;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.log.LogLine;
import dev.sluice.engine.project.ProjectOptions;
import java.io.BufferedReader;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A command's surroundings. Results go to standard output, and all else to standard error, in
 * UTF-8.
 */
final class Terminal {
  private static final String CLEAR_LINE = "\r\033[K";

  private final Path folder;
  private final Map<String, String> environment;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean interactive;
  private volatile LogFormat format = LogFormat.TEXT;
  private boolean showsStatus;
  private @Nullable BufferedReader keyboard;

  Terminal(
      Path folder,
      Map<String, String> environment,
      OutputStream out,
      OutputStream err,
      boolean interactive) {
    this.folder = folder;
    this.environment = environment;
    this.out = out;
    this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
    this.interactive = interactive;
  }

  static Terminal ofProcess() {
    // Java cannot tell which streams are a terminal, so the launcher says.
    Terminal terminal =
        new Terminal(
            Path.of("").toAbsolutePath(),
            System.getenv(),
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("sluice.terminal"));
    return Boolean.getBoolean("sluice.keyboard") ? terminal.withKeyboard(System.in) : terminal;
  }

  /** Has somebody answer questions. */
  Terminal withKeyboard(InputStream typed) {
    keyboard = linesOf(typed);
    return this;
  }

  boolean hasKeyboard() {
    return keyboard != null;
  }

  /** The answer, without blanks around it. */
  String ask(String question) {
    err.print(question + " ");
    err.flush();
    try {
      String answer = Objects.requireNonNull(keyboard).readLine();
      if (answer == null) {
        throw new FlowException("Stopped, as the input has ended.");
      }
      return answer.strip();
    } catch (IOException e) {
      throw FlowException.io("read", "the answer", e);
    }
  }

  /** A line that the terminal does not show as it is typed, or else the next of standard input. */
  @SuppressWarnings("SystemConsoleNull") // The launcher has said whether there is a keyboard.
  String askSecret(String question) {
    Console console = System.console();
    if (hasKeyboard() && console != null) {
      char[] typed = console.readPassword("%s ", question);
      return typed == null ? "" : new String(typed);
    }
    if (hasKeyboard()) {
      say(question);
    }
    try {
      BufferedReader input = keyboard == null ? linesOf(System.in) : keyboard;
      return ByteOrderMark.strip(Objects.requireNonNullElse(input.readLine(), ""));
    } catch (IOException e) {
      throw FlowException.io("read", "the password", e);
    }
  }

  private static BufferedReader linesOf(InputStream input) {
    return new BufferedReader(new InputStreamReader(input, StandardCharsets.UTF_8));
  }

  /** The working folder. */
  Path folder() {
    return folder;
  }

  /**
   * Resolves a path that the user has typed, and refuses it unless it passes a test.
   *
   * @param what it should be, as in "There is no such flow file."
   */
  Path find(Path typed, Predicate<Path> isThere, String what) {
    Path path = folder.resolve(typed).normalize();
    if (!isThere.test(path)) {
      throw new InvalidFlowException(Place.of(typed.toString()), "There is no such " + what + ".");
    }
    return path;
  }

  Map<String, String> environment() {
    return environment;
  }

  /**
   * Gives a project this environment and log.
   *
   * @param now freezes its clock
   */
  ProjectOptions projectOptions(@Nullable String profile, @Nullable Instant now) {
    return new ProjectOptions(profile, environment, now, false, this::log);
  }

  /** Unbuffered. */
  OutputStream out() {
    return out;
  }

  /** Writes a line of the result. */
  void print(String line) {
    new PrintStream(out, true, StandardCharsets.UTF_8).println(line);
  }

  /** Shows a line on a terminal until the next replaces it. Anywhere else, does nothing. */
  synchronized void status(String line) {
    if (isWatched() && (showsStatus || !line.isEmpty())) {
      err.print(CLEAR_LINE + line);
      err.flush();
      showsStatus = !line.isEmpty();
    }
  }

  void logAs(LogFormat chosen) {
    format = chosen;
  }

  /** Whether somebody reads along. */
  boolean isWatched() {
    return interactive && format == LogFormat.TEXT;
  }

  void say(String line) {
    write(
        format == LogFormat.TEXT
            ? line
            : format.spell(new LogLine(LogLevel.INFO, "sluice", line), true));
  }

  private synchronized void write(String line) {
    status("");
    err.println(line);
  }

  void sayError(String line, Throwable cause) {
    sayError(new LogLine(LogLevel.ERROR, "sluice", line), cause);
  }

  /** As text, just what it says. */
  void sayError(LogLine line, Throwable cause) {
    write(format == LogFormat.TEXT ? line.text() : format.spell(line, true));
    if (isDebugging()) {
      cause.printStackTrace(err);
    }
  }

  void log(LogLine line) {
    log(line, false);
  }

  void log(LogLine line, boolean withTime) {
    if (line.level() != LogLevel.DEBUG || isDebugging()) {
      write(format.spell(line, withTime));
    }
  }

  private boolean isDebugging() {
    return "1".equals(environment.get("SLUICE_DEBUG"));
  }
}
