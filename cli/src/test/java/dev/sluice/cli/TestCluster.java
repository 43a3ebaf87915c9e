package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.testing.servers.Mosquitto;
import dev.sluice.testing.servers.OwnPostgres;
import dev.sluice.testing.servers.OwnTemporal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Processes that share nothing but Temporal, PostgreSQL and one folder for files. Each has a copy
 * of the project, as on a machine of its own.
 */
final class TestCluster implements AutoCloseable {
  final OwnTemporal temporal;
  final OwnPostgres postgres;
  final Mosquitto broker;
  final Path shared;
  private final Path root;
  private final Map<String, String> flows = new LinkedHashMap<>();
  private final List<Member> members = new ArrayList<>();

  /** A process with its folder. */
  record Member(Path home, Process process) {
    String log() {
      try {
        return Files.readString(home.resolve("process.log"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void kill() {
      process.destroyForcibly().onExit().join();
    }

    void signal(String name) throws IOException {
      String command = "kill -" + name + " " + process.pid();
      new ProcessBuilder("sh", "-c", command).start().onExit().join();
    }
  }

  TestCluster(Path root) throws IOException {
    this.root = root;
    shared = Files.createDirectories(root.resolve("shared"));
    temporal = new OwnTemporal(root.resolve("temporal"));
    postgres = new OwnPostgres(root.resolve("postgres"));
    broker = new Mosquitto(root.resolve("broker"));
    temporal.start();
    postgres.start();
  }

  /** Gives the processes that start from now on a flow. SHARED stands for the shared folder. */
  void flow(String name, String text) {
    flows.put(name, text.replace("SHARED", shared.toString()));
  }

  /** A new copy of the project. Its global {@code me} is the given name. */
  Path machine(String name) throws IOException {
    Path home = root.resolve(name);
    Files.createDirectories(home.resolve("flows"));
    Files.writeString(
        home.resolve("sluice.yaml"),
        """
        connections:
          db: {url: "%s"}
          plant: {url: "%s", clientId: fixed}
        project: shop
        state: db
        failover: 4s
        credentialSecret: the same for all
        globals: {me: %s}
        """
            .formatted(postgres.url(), broker.url(), name));
    for (Map.Entry<String, String> flow : flows.entrySet()) {
      Files.writeString(home.resolve("flows/" + flow.getKey() + ".yaml"), flow.getValue());
    }
    return home;
  }

  Member worker(String name, String... javaOptions) throws IOException {
    return start(name, List.of(javaOptions), "worker", "--slots=1");
  }

  Member server(String name, int port) throws IOException {
    return start(name, List.of(), "serve", "--no-login", "--port=" + port);
  }

  private Member start(String name, List<String> javaOptions, String... command)
      throws IOException {
    Path home = machine(name);
    List<String> arguments = new ArrayList<>(List.of(command));
    arguments.add("--temporal=" + temporal.address());
    List<String> options = new ArrayList<>(javaOptions);
    options.add("-XX:+UseSerialGC");
    Member member =
        new Member(home, new Shell(home).startWith(options, arguments.toArray(String[]::new)));
    members.add(member);
    return member;
  }

  void awaitStarted(Member... started) {
    for (Member member : started) {
      eventually(() -> assertThat(member.log()).containsPattern("Working for|Serving"));
    }
  }

  /** Fails with the logs of all processes. */
  void eventually(Runnable assertion) {
    try {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofMillis(200))
          .untilAsserted(assertion::run);
    } catch (RuntimeException e) {
      throw new AssertionError(e.getMessage() + logs(), e);
    }
  }

  String logs() {
    return members.stream()
        .map(member -> "\n" + member.home.getFileName() + ":\n" + member.log())
        .collect(Collectors.joining());
  }

  long count(String query) {
    return Long.parseLong(postgres.run("select count(*) from " + query).get(0));
  }

  /** Puts a file into the shared folder, whole. */
  void put(String name, String text) throws IOException {
    Path file = shared.resolve(name);
    Files.createDirectories(file.getParent());
    Files.move(
        Files.writeString(shared.resolve("next.part"), text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** All that is in a shared folder, hidden or not. */
  List<String> entriesOf(String folder) {
    return List.of(shared.resolve(folder).toFile().list());
  }

  @Override
  public void close() {
    members.forEach(Member::kill);
    broker.close();
    temporal.close();
    postgres.close();
  }
}
