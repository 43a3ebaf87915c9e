package dev.sluice.nodes.network.mail;

import dev.sluice.api.FlowException;
import dev.sluice.api.Slices;
import jakarta.mail.FetchProfile;
import jakarta.mail.Flags;
import jakarta.mail.Folder;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.UIDFolder;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.util.SharedByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.eclipse.angus.mail.imap.IMAPFolder;
import org.eclipse.angus.mail.imap.IMAPMessage;
import org.eclipse.angus.mail.imap.IMAPStore;
import org.jspecify.annotations.Nullable;

/** The watched folder on its server. Keys are those of {@link MailKey}. All methods block. */
final class Inbox {
  /** Scattered mails are named one by one, and servers limit a command to as little as 8 KB. */
  private static final int MAILS_PER_COMMAND = 500;

  private final MailIn options;
  private final MailServer server;
  private final DueMail dueMail;
  private final boolean dryRun;
  private final Set<String> rehearsed = new HashSet<>();
  private final Set<String> knownFolders = new HashSet<>();
  private final Queue<Long> listed = new ArrayDeque<>();
  private @Nullable IMAPFolder opened;

  /** A mail, or why it cannot be read. */
  record Fetched(String key, @Nullable Mail mail, String fault) {}

  Inbox(MailIn options, MailServer server, DueMail dueMail, boolean dryRun) {
    this.dueMail = dueMail;
    this.dryRun = dryRun;
    this.options = options;
    this.server = server;
  }

  /** The oldest mail that is due, apart from those that are under way. */
  synchronized Optional<Fetched> next(Set<String> underWay) {
    try {
      IMAPFolder folder = folder();
      Optional<Fetched> found = nextListed(folder, underWay);
      if (found.isPresent()) {
        return found;
      }
      // A listing alone need not tell the session of new mail.
      folder.doCommand(
          protocol -> {
            protocol.noop();
            return null;
          });
      queueDue(folder);
      return nextListed(folder, underWay);
    } catch (MessagingException e) {
      throw lost(e);
    }
  }

  private void queueDue(IMAPFolder folder) throws MessagingException {
    boolean takenMailStays = options.afterwards() == MailIn.Afterwards.MARK_READ;
    long validity = folder.getUIDValidity();
    List<DueMail.Listed> present =
        takenMailStays
            ? list(folder, dueMail.waitingUids(validity), dueMail.firstNewUid(validity))
            : list(folder, List.of(), 1);
    listed.addAll(
        takenMailStays
            ? dueMail.among(present, validity)
            : present.stream().filter(mail -> !mail.isDeleted()).map(DueMail.Listed::uid).toList());
  }

  private static List<DueMail.Listed> list(IMAPFolder folder, List<Long> uids, long allFrom)
      throws MessagingException {
    List<DueMail.Listed> present = new ArrayList<>();
    // Some servers refuse a range in an empty folder.
    if (folder.getMessageCount() == 0) {
      return present;
    }
    List<Message> found = new ArrayList<>();
    for (List<Long> some : Slices.of(uids, MAILS_PER_COMMAND)) {
      Collections.addAll(
          found, folder.getMessagesByUID(some.stream().mapToLong(uid -> uid).toArray()));
    }
    Collections.addAll(found, folder.getMessagesByUID(allFrom, UIDFolder.MAXUID));
    List<Message> mails = found.stream().filter(Objects::nonNull).distinct().toList();
    FetchProfile wanted = new FetchProfile();
    wanted.add(FetchProfile.Item.FLAGS);
    wanted.add(FetchProfile.Item.SIZE);
    for (List<Message> some : Slices.of(mails, MAILS_PER_COMMAND)) {
      folder.fetch(some.toArray(Message[]::new), wanted);
    }
    for (Message mail : mails) {
      if (!mail.isExpunged()) {
        present.add(
            new DueMail.Listed(
                folder.getUID(mail), mail.isSet(Flags.Flag.SEEN), mail.isSet(Flags.Flag.DELETED)));
      }
    }
    present.sort(Comparator.comparingLong(DueMail.Listed::uid));
    return present;
  }

  private Optional<Fetched> nextListed(IMAPFolder folder, Set<String> underWay)
      throws MessagingException {
    for (Long uid = listed.poll(); uid != null; uid = listed.poll()) {
      String key = new MailKey(folder.getUIDValidity(), uid).toString();
      if (!underWay.contains(key)
          && !rehearsed.contains(key)
          && folder.getMessageByUID(uid) instanceof IMAPMessage mail
          && !mail.isExpunged()) {
        return Optional.of(fetch(key, mail));
      }
    }
    return Optional.empty();
  }

  /** It is downloaded first, so that a lost connection is not taken for a damaged mail. */
  private Fetched fetch(String key, IMAPMessage mail) throws MessagingException {
    if (mail.getSizeLong() > (long) options.maxMegabytes() << 20) {
      return new Fetched(key, null, "it is larger than maxMegabytes");
    }
    byte[] raw;
    try (InputStream download = mail.getMimeStream()) {
      raw = download.readAllBytes();
    } catch (IOException e) {
      throw new MessagingException("the download failed", e);
    }
    try {
      MimeMessage parsed = new MimeMessage(server.session(), new SharedByteArrayInputStream(raw));
      return new Fetched(key, new Mail(parsed), "");
    } catch (MessagingException | IOException e) {
      return new Fetched(key, null, "it is damaged (" + e.getMessage() + ")");
    }
  }

  /** Does what the options say to a mail whose run has committed. It may have been done before. */
  synchronized void finish(String key) {
    change(
        key,
        mail -> {
          switch (options.afterwards()) {
            case MARK_READ -> mail.setFlag(Flags.Flag.SEEN, true);
            case MOVE -> move(mail, options.doneFolder());
            case DELETE -> delete(mail);
          }
        });
  }

  synchronized void setAside(String key) {
    change(key, mail -> move(mail, options.errorFolder()));
  }

  private interface Change {
    void apply(Message mail) throws MessagingException;
  }

  private void change(String key, Change change) {
    if (dryRun) {
      rehearsed.add(key);
      return;
    }
    try {
      MailKey parts = MailKey.parse(key);
      IMAPFolder folder = folder();
      boolean valid = folder.getUIDValidity() == parts.validity();
      Message mail = valid ? folder.getMessageByUID(parts.uid()) : null;
      if (mail != null && !mail.isExpunged()) {
        change.apply(mail);
      }
    } catch (MessagingException e) {
      throw lost(e);
    }
  }

  private void move(Message mail, String name) throws MessagingException {
    IMAPFolder folder = folder();
    Folder target = folder.getStore().getFolder(name);
    if (!knownFolders.contains(name) && !target.exists() && !target.create(Folder.HOLDS_MESSAGES)) {
      throw new MessagingException(
          "the folder \"" + name + "\" cannot be made. Make it, or name another");
    }
    knownFolders.add(name);
    if (offers("MOVE")) {
      folder.moveMessages(new Message[] {mail}, target);
    } else {
      folder.copyMessages(new Message[] {mail}, target);
      delete(mail);
    }
  }

  /** Without UIDPLUS, expunging would also take what others have only marked as deleted. */
  private void delete(Message mail) throws MessagingException {
    mail.setFlag(Flags.Flag.DELETED, true);
    if (offers("UIDPLUS")) {
      folder().expunge(new Message[] {mail});
    }
  }

  private boolean offers(String capability) throws MessagingException {
    return (Boolean) folder().doCommand(protocol -> protocol.hasCapability(capability));
  }

  private IMAPFolder folder() throws MessagingException {
    if (opened == null) {
      IMAPStore store = server.connect((IMAPStore) server.session().getStore(server.protocol()));
      IMAPFolder folder = (IMAPFolder) store.getFolder(options.folder());
      opened = folder;
      if (!folder.exists()) {
        throw new MessagingException("there is no folder \"" + options.folder() + "\"");
      }
      folder.open(Folder.READ_WRITE);
    }
    return opened;
  }

  private FlowException lost(MessagingException cause) {
    close();
    return server.unavailable(cause);
  }

  /** Forgets the order of what is due, so that a mail that must come again comes first. */
  synchronized void rewind() {
    listed.clear();
  }

  synchronized void close() {
    knownFolders.clear();
    listed.clear();
    if (opened != null) {
      MailServer.close(opened.getStore());
      opened = null;
    }
  }
}
