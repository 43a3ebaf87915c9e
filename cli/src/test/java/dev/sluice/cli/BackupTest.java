package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testing.flows.TestProject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class BackupTest {
  private static final String COUNT =
      "object-store: {store: s, operation: update, id: c, upsert: true, document: {$inc: {n: 1}}}";
  private static final String FIND = "object-store: {store: s, operation: find, id: c}";
  private static final String NUMBER = "json-generator: {json: '{{ message.data[0].n }}'}";

  @TempDir Path home;
  @TempDir Path elsewhere;

  private TestProject project;
  private Shell shell;
  private String backup;

  @BeforeEach
  void makeProject() {
    project = new TestProject(home).flow("count", COUNT, FIND, NUMBER);
    shell = new Shell(home);
    backup = elsewhere.resolve("state.zip").toString();
  }

  private String count() {
    return shell.expect(0, "run", "flows/count.yaml").out().strip();
  }

  @Test
  void stateAndContentSetsMoveToAnotherFolder() throws IOException {
    Shell.copyTree(Shell.REPOSITORY.resolve("examples/letters"), home);
    shell.expect(0, "run", "flows/letters.yaml");
    Path file = Path.of(shell.expect(0, "backup", "backups/").out().strip());
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");

    TestProject moved = new TestProject(elsewhere);
    shell.expect(0, "restore", file.toString(), "--project", elsewhere.toString());

    assertThat(moved.run("paginated-job: {contentSets: 2}", "paginated-output: {path: again.pdf}"))
        .isEqualTo(List.of("again.pdf"));
  }

  @Test
  void nothingRunsAfterARestoreThatWasCutShort() throws IOException {
    count();
    shell.expect(0, "backup", backup);
    project.put(".sluice/half-restored", "");
    Files.move(home.resolve(".sluice/state.db"), elsewhere.resolve("state.db"));

    assertThat(shell.expect(1, "run", "flows/count.yaml").err()).contains("was cut short");
    assertThat(shell.expect(1, "backup", "backups/").err()).contains("was cut short");

    shell.expect(0, "restore", backup);
    assertThat(count()).isEqualTo("2");
  }

  @Test
  @EnabledIfSystemProperty(named = "user.name", matches = "root")
  void whatRootRestoresBelongsToTheStatesOwner() throws IOException {
    count();
    shell.expect(0, "backup", backup);
    Path state = home.resolve(".sluice");
    UserPrincipal service =
        home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    Files.setOwner(state, service);

    shell.expect(0, "restore", backup);

    for (String name : List.of("state.db", "history", "history/journal", "serve.lock")) {
      assertThat(Files.getOwner(state.resolve(name))).as(name).isEqualTo(service);
    }
  }

  @Test
  void aServerGoesOnThroughABackupAndComesBackAfterARestore() throws Exception {
    project.flow("route", "http-in: {url: /count}", COUNT, FIND, NUMBER, "http-response:");
    Process server = shell.start("serve", "--no-login", "--port", "0");
    try {
      URI route = URI.create(shell.awaitServing(1) + "/count");
      assertThat(get(route)).isEqualTo("1");
      shell.expect(0, "backup", backup);
      assertThat(get(route)).isEqualTo("2");
      assertThat(get(route)).isEqualTo("3");

      assertThat(shell.expect(0, "restore", backup).err())
          .contains("Waiting for the server", "replaced-");

      shell.awaitServing(2);
      assertThat(get(route)).isEqualTo("2");
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static String get(URI route) throws IOException {
    try (InputStream answer = route.toURL().openStream()) {
      return new String(answer.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @Test
  void aBrokenDatabaseIsReplaced() throws IOException {
    count();
    shell.expect(0, "backup", backup);
    Files.writeString(home.resolve(".sluice/state.db"), "garbage".repeat(1000));

    shell.expect(0, "restore", backup);

    assertThat(count()).isEqualTo("2");
  }

  @Test
  void newerStateIsRefusedAndUntouched() throws Exception {
    count();
    shell.expect(0, "backup", backup);
    Path database = home.resolve(".sluice/state.db");
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement statement = connection.createStatement()) {
      statement.execute("insert into migrations values (999)");
    }
    byte[] newer = Files.readAllBytes(database);

    for (String command :
        List.of("run flows/count.yaml", "backup other.zip", "restore " + backup)) {
      assertThat(shell.expect(1, command.split(" ")).err())
          .contains("A newer version of Sluice wrote " + database.getParent());
    }
    assertThat(database).hasBinaryContent(newer);

    try (FileSystem zip = FileSystems.newFileSystem(Path.of(backup))) {
      Files.write(zip.getPath("state.db"), newer);
    }
    assertThat(shell.expect(1, "restore", backup, "--project", elsewhere.toString()).err())
        .contains("A newer version of Sluice wrote " + backup);
    assertThat(elsewhere.resolve(".sluice/state.db")).doesNotExist();
  }

  @Test
  void aDamagedBackupChangesNothing() throws IOException {
    assertThat(shell.expect(2, "backup", backup).err()).contains("There is no state to save");
    count();
    shell.expect(0, "backup", backup);
    assertThat(shell.expect(2, "backup", backup).err()).contains("There is such a file already");
    count();
    byte[] whole = Files.readAllBytes(Path.of(backup));
    int middle = whole.length / 2;
    // A single bit would not do, as packed zeros can be spelled in many ways.
    byte[] overwritten = whole.clone();
    Arrays.fill(overwritten, middle, middle + 200, (byte) 0x55);
    byte[] otherChecksum = whole.clone();
    int lastEntry = new String(whole, StandardCharsets.ISO_8859_1).lastIndexOf("PK\1\2");
    otherChecksum[lastEntry + ZipFile.CENCRC] ^= 1;

    for (byte[] damaged :
        List.of(Arrays.copyOf(whole, middle), overwritten, otherChecksum, new byte[0])) {
      Files.write(Path.of(backup), damaged);
      assertThat(shell.expect(1, "restore", backup).err())
          .contains("is damaged. Nothing was changed.");
    }
    assertThat(count()).isEqualTo("3");
  }
}
