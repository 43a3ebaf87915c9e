package dev.sluice.cli;

import dev.sluice.api.LogLevel;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.document.Place;
import dev.sluice.engine.project.ProjectOptions;
import dev.sluice.engine.run.LogLine;
import dev.sluice.server.SluiceServer;
import dev.sluice.server.Target;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "serve",
    header = "Runs all flows, with their routes and Node-RED's Admin API.",
    description =
        "Reloads a flow file when it changes. Ctrl-C or SIGTERM gives runs 30 s to end, and stops.")
final class ServeCommand implements Callable<Integer> {
  private static final int LAST_PORT = 65_535;

  private final Terminal terminal;

  @Parameters(
      arity = "0..1",
      paramLabel = "PROJECT",
      description =
          "A project, a Node-RED user folder or one flow file. Without it, the project that you are in.")
  private Path target = Path.of(".");

  @Option(
      names = "--port",
      paramLabel = "PORT",
      description = "The port: 1880 unless given, and any free one for 0.")
  private int port = 1880;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description = "The address to listen on: 127.0.0.1 unless given.")
  private String host = "127.0.0.1";

  @Option(
      names = "--no-login",
      description = "Lets every program on this machine change the flows. Only on loopback.")
  private boolean noLogin;

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "Applies a profile of sluice.yaml.")
  private @Nullable String profile;

  ServeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path path = terminal.folder().resolve(target).normalize();
    checkCall(path);
    ProjectOptions options =
        new ProjectOptions(profile, terminal.environment(), null, false, this::log);
    Target served = Target.of(path);
    CompletableFuture<?> stop = StopSignals.first();
    try (SluiceServer server = SluiceServer.start(served, options, host, port)) {
      String address =
          "http://"
              + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
              + ":"
              + server.port();
      var unused =
          server.started().thenRun(() -> say("Serving " + served.home() + " at " + address));
      stop.join();
      say("Stopping. Runs under way get 30 s to end.");
    }
    say("Stopped.");
    return Main.DONE;
  }

  private void checkCall(Path path) {
    if (!Files.exists(path)) {
      throw refusal(target.toString(), "There is no such project or flow file.");
    }
    if (port < 0 || port > LAST_PORT) {
      throw refusal("--port", "Give a number from 0 to " + LAST_PORT + ".");
    }
    if (!noLogin) {
      throw refusal(
          "serve", "This version has no login. Add --no-login, which serves this machine alone.");
    }
    try {
      if (!InetAddress.getByName(host).isLoopbackAddress()) {
        throw refusal(
            "--host",
            "With --no-login, whoever reaches " + host + " could run any flow. Use 127.0.0.1.");
      }
    } catch (UnknownHostException e) {
      throw refusal("--host", "There is no address \"" + host + "\". Use 127.0.0.1.");
    }
  }

  private static InvalidFlowException refusal(String subject, String message) {
    return new InvalidFlowException(Place.of(subject), message);
  }

  private void say(String text) {
    log(new LogLine(LogLevel.INFO, "server", text));
  }

  private void log(LogLine line) {
    terminal.log(LogTime.FORMAT.format(OffsetDateTime.now(ZoneId.systemDefault())) + " ", line);
  }

  /** Apart, so that other commands do not load the formatter. */
  private static final class LogTime {
    static final DateTimeFormatter FORMAT =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
  }
}
