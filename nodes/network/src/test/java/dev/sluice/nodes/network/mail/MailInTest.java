package dev.sluice.nodes.network.mail;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.store.FolderException;
import dev.sluice.testing.flows.TestProject;
import dev.sluice.testing.flows.TestRuntime;
import jakarta.mail.Flags;
import jakarta.mail.MessagingException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailInTest {
  private static final String WITH_FILES =
      """
      MIME-Version: 1.0
      Content-Type: multipart/mixed; boundary=b

      --b
      Content-Type: text/plain; charset=ISO-8859-1
      Content-Transfer-Encoding: quoted-printable

      Gr=FC=DFe
      --b
      Content-Type: text/csv; name="=?UTF-8?Q?=2E=2E/M=C3=A4rz=2ECSV?="
      Content-Transfer-Encoding: base64

      bgoxCjIK
      --b
      Content-Type: image/png
      Content-Disposition: inline

      logo
      --b--
      """;

  private PostOffice office;
  private TestProject project;

  @BeforeEach
  void open(@TempDir Path home) {
    office = new PostOffice(home);
    project = office.project;
  }

  @AfterEach
  void close() {
    office.close();
  }

  @Test
  void describesAMailAndTakesItOnce() throws MessagingException {
    office.deliver("=?UTF-8?Q?Bestellung_f=C3=BCr?=", WITH_FILES);
    String[] steps = {
      "mail-in: {connection: in}",
      "log: {message: '{{ msg.mail.from }}|{{ msg.topic }}|{{ message.$ }}|{{ msg.attachments[0].name }}|{{ msg.attachments[1].name }}'}"
    };
    project.run(steps);
    project.run(steps);
    assertThat(project.logs())
        .containsExactly("bob@shop.test|Bestellung für|Grüße|März.CSV|part-2");
    assertThat(office.subjects("INBOX")).containsExactly("Bestellung für");
  }

  @Test
  void whatPeopleDoInTheMailboxNeitherHidesNorRepeatsAMail()
      throws MessagingException, FolderException {
    String[] steps = {"mail-in: {connection: in}", "log: {message: '{{ msg.topic }}'}"};
    office.deliver("dealt with long ago", "\nx");
    office.setRead(true);
    office.deliver("unread", "\nx");
    project.run(steps);

    office.deliver("opened first", "\nx");
    office.setRead(true);
    project.run(steps);

    office.setRead(false);
    project.run(steps);
    assertThat(project.logs()).containsExactly("unread", "opened first");
  }

  @Test
  void aMailThatIsUndeletedIsTakenAfterAll() throws MessagingException, FolderException {
    String[] steps = {"mail-in: {connection: in}", "log: {message: '{{ msg.topic }}'}"};
    office.deliver("deleted by mistake", "\nx");
    office.setFlag(Flags.Flag.DELETED, true);
    office.deliver("later", "\nx");
    project.run(steps);

    office.setFlag(Flags.Flag.DELETED, false);
    project.run(steps);
    assertThat(project.logs()).containsExactly("later", "deleted by mistake");
  }

  @Test
  void moreMailMayWaitThanOneCommandNames() throws MessagingException, FolderException {
    String[] steps = {"mail-in: {connection: in}", "log: {message: '{{ msg.topic }}'}"};
    for (int number = 1; number <= 1001; number++) {
      office.deliver("order " + number, "\nx");
    }
    office.setFlag(Flags.Flag.DELETED, true);
    project.run(steps);

    office.undelete(1, 500, 501, 1001);
    project.run(steps);
    assertThat(project.logs()).containsExactly("order 1", "order 500", "order 501", "order 1001");
  }

  @ParameterizedTest
  @CsvSource({"move, Done, 2", "delete, INBOX, 0"})
  void attachmentsBecomeRows(String afterwards, String folder, int left) throws MessagingException {
    office.deliver("orders", WITH_FILES);
    office.deliver("none", "\nJust text");
    project.run(
        "mail-in: {connection: in, attachments: '*.csv', afterwards: " + afterwards + "}",
        "read: {from: payload, format: csv}",
        "write: {path: 'out/{{ msg.attachment.name }}.jsonl'}");
    assertThat(project.text("out/März.CSV.jsonl")).isEqualTo("{\"n\":\"1\"}\n{\"n\":\"2\"}\n");
    assertThat(office.subjects(folder)).hasSize(left);
    assertThat(office.subjects("INBOX")).isEmpty();
  }

  @Test
  void aMailAtFaultIsSetAsideUnreadAndHoldsNoOtherUp() throws MessagingException {
    office.deliver("bad", "\nx");
    office.deliver("huge", "\n" + ("x".repeat(99) + "\n").repeat(11_000));
    office.deliver("good", "\nx");
    project.failure(
        "mail-in: {connection: in, maxMegabytes: 1}",
        "assert: {condition: '{{ EQUALTO(msg.topic, \"good\") }}'}");
    assertThat(office.subjects("INBOX")).containsExactly("good");
    assertThat(office.subjects("Failed")).containsExactly("*bad", "*huge");
  }

  @Test
  void afterAPassingFaultTheMailsWaitInOrderEvenIfTheyAreOpened()
      throws MessagingException, FolderException {
    office.deliver("first", "\nx");
    office.deliver("second", "\nx");
    project
        .connection("db", "{url: 'jdbc:sqlite:missing/folder/a.db'}")
        .put("missing", "in the way");
    String[] steps = {
      "mail-in: {connection: in}",
      "sql: {connection: db, sql: select 1}",
      "log: {message: '{{ msg.topic }}'}"
    };
    project.failure(steps);
    assertThat(office.subjects("INBOX")).containsExactly("*first", "*second");

    office.setRead(true);
    project.connection("db", "{url: 'jdbc:sqlite:a.db'}").run(steps);
    assertThat(project.logs()).endsWith("first", "second");
  }

  @Test
  void aMailThatCouldNotBeMarkedAfterItsCommitDoesNotRunAgain() throws MessagingException {
    office.deliver("once", "\nx");
    String log = "log: {message: '{{ msg.topic }}'}";
    assertThat(
            project.failure(
                "mail-in: {connection: in, afterwards: move, doneFolder: '#no.such'}", log))
        .contains("connection \"in\"");
    assertThat(office.subjects("INBOX")).containsExactly("*once");

    project.run("mail-in: {connection: in, afterwards: move}", log);
    assertThat(project.logs()).containsOnlyOnce("once");
    assertThat(office.subjects("Done")).hasSize(1);
  }

  @Test
  void aListenerOutlastsItsServer() throws MessagingException {
    try (TestRuntime runtime =
        new TestRuntime(project)
            .steps("mail-in: {connection: in, every: 50ms}", "{probe: , id: out}")) {
      office.deliver("before", "\n1");
      assertThat(runtime.next("out").get("topic")).isEqualTo("before");
      await().untilAsserted(() -> assertThat(office.subjects("INBOX")).containsExactly("before"));
      office.beAwayFor(
          () -> await().until(() -> project.logs().toString().contains("Sluice keeps trying")));
      office.deliver("after", "\n2");
      assertThat(runtime.next("out").get("topic")).isEqualTo("after");
    }
  }
}
