package dev.sluice.nodes.network.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.icegreen.greenmail.store.FolderException;
import com.icegreen.greenmail.store.MailFolder;
import com.icegreen.greenmail.store.StoredMessage;
import com.icegreen.greenmail.user.GreenMailUser;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.sluice.nodes.network.Certificates;
import dev.sluice.testing.flows.TestProject;
import jakarta.mail.Flags;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** GreenMail on loopback with one user, and a project whose connections lead there. */
final class PostOffice implements AutoCloseable {
  static final String USER = "ann@shop.test";

  static {
    try {
      char[] password = "changeit".toCharArray();
      byte[] pem = Certificates.LOOPBACK.certificate().getBytes(UTF_8);
      Certificate[] chain = {
        CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(pem))
      };
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      store.setKeyEntry("own", Certificates.LOOPBACK.keys().getPrivate(), password, chain);
      Path file = Files.createTempFile("greenmail", ".p12");
      file.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(file)) {
        store.store(out, password);
      }
      System.setProperty("greenmail.tls.keystore.file", file.toString());
    } catch (GeneralSecurityException | IOException e) {
      throw new AssertionError(e);
    }
  }

  final TestProject project;
  private GreenMail server;
  private GreenMailUser user;

  PostOffice(Path home) {
    start(0, 0);
    project = new TestProject(home);
    Certificates.LOOPBACK.putInto(project, "server");
    connect("out", "smtps", "tls: {ca: server.pem}");
    connect("in", "imaps", "tls: {ca: server.pem}");
  }

  private void start(int smtps, int imaps) {
    server =
        new GreenMail(
            new ServerSetup[] {setup(smtps, "smtps"), setup(imaps, "imaps"), setup(0, "smtp")});
    server.start();
    user = server.setUser(USER, USER, "sesame");
  }

  private static ServerSetup setup(int port, String protocol) {
    ServerSetup setup = new ServerSetup(port, "127.0.0.1", protocol);
    setup.setServerStartupTimeout(60_000);
    return setup;
  }

  private int port(String scheme) {
    return switch (scheme) {
      case "smtp" -> server.getSmtp().getPort();
      case "smtps" -> server.getSmtps().getPort();
      default -> server.getImaps().getPort();
    };
  }

  void connect(String name, String scheme, String more) {
    String password = more.contains("password") ? "" : "password: sesame, ";
    project.connection(
        name,
        "{url: '%s://127.0.0.1:%d', user: %s, %s%s}"
            .formatted(scheme, port(scheme), USER, password, more));
  }

  /** Stops the server for a while. It comes back empty. */
  void beAwayFor(Runnable meanwhile) {
    int smtps = port("smtps");
    int imaps = port("imaps");
    server.stop();
    long stoppedAt = Instant.now().getEpochSecond();
    meanwhile.run();
    // GreenMail's UIDVALIDITY is the second of its start, and must differ as the UIDs begin anew.
    await().until(() -> Instant.now().getEpochSecond() > stoppedAt);
    start(smtps, imaps);
  }

  MimeMessage[] received() {
    return server.getReceivedMessages();
  }

  void deliver(String subject, String rest) throws MessagingException {
    String raw =
        "From: Bob <bob@shop.test>\nTo: %s\nSubject: %s\n%s".formatted(USER, subject, rest);
    byte[] bytes = raw.replace("\n", "\r\n").getBytes(UTF_8);
    user.deliver(new MimeMessage((Session) null, new ByteArrayInputStream(bytes)));
  }

  /** As a mail client does, for all mail in the inbox. */
  void setRead(boolean read) throws FolderException {
    setFlag(Flags.Flag.SEEN, read);
  }

  void setFlag(Flags.Flag flag, boolean isSet) throws FolderException {
    MailFolder inbox = server.getManagers().getImapHostManager().getInbox(user);
    for (long uid : inbox.getMessageUids()) {
      inbox.setFlags(new Flags(flag), isSet, uid, null, true);
    }
  }

  void undelete(long... uids) throws FolderException {
    MailFolder inbox = server.getManagers().getImapHostManager().getInbox(user);
    for (long uid : uids) {
      inbox.setFlags(new Flags(Flags.Flag.DELETED), false, uid, null, true);
    }
  }

  /** The subjects in a folder, those of unread mail after a star. */
  List<String> subjects(String name) throws MessagingException {
    MailFolder folder = server.getManagers().getImapHostManager().getFolder(user, name);
    List<String> subjects = new ArrayList<>();
    for (StoredMessage mail : folder == null ? List.<StoredMessage>of() : folder.getMessages()) {
      subjects.add((mail.isSet(Flags.Flag.SEEN) ? "" : "*") + mail.getMimeMessage().getSubject());
    }
    return subjects;
  }

  @Override
  public void close() {
    server.stop();
  }
}
