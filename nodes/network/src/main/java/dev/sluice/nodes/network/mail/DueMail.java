package dev.sluice.nodes.network.mail;

import dev.sluice.api.progress.Ledger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which mails have yet to be taken, where taken ones stay in their folder. The flag for read mail
 * cannot tell, as people set and clear it too. So the ledger has the last UID that was listed, and
 * a mark for each mail up to that one which still waits. For one thread at a time.
 */
final class DueMail {
  private static final String WAITING = "waiting";
  private static final String LAST_LISTED = "last listed ";

  private final Ledger ledger;
  private final String mailbox;
  private final Consumer<String> warnings;
  private final Set<String> waiting = new HashSet<>();

  /** By the name of its mark. There is at most one, which may be that of another folder. */
  private final Map<String, Long> lastListed = new HashMap<>();

  /** A mail in the folder. One that is only marked as deleted may be brought back. */
  record Listed(long uid, boolean isRead, boolean isDeleted) {}

  DueMail(Ledger ledger, String mailbox, Consumer<String> warnings) {
    this.ledger = ledger;
    this.mailbox = mailbox;
    this.warnings = warnings;
  }

  /** Starts again from the ledger's marks. */
  void recall(Map<String, Object> marks) {
    waiting.clear();
    lastListed.clear();
    marks.forEach(
        (name, value) -> {
          if (WAITING.equals(value)) {
            waiting.add(name);
          } else if (name.startsWith(LAST_LISTED) && value instanceof Long uid) {
            lastListed.put(name, uid);
          }
        });
  }

  private String markOf(long validity) {
    return LAST_LISTED + "in " + mailbox + ":" + validity;
  }

  /** The mail from this UID on has not been listed yet. */
  long firstNewUid(long validity) {
    return lastListed.getOrDefault(markOf(validity), 0L) + 1;
  }

  /** The mail that has been listed, and has yet to be taken. */
  List<Long> waitingUids(long validity) {
    return waiting.stream()
        .map(MailKey::parse)
        .filter(key -> key.validity() == validity)
        .map(MailKey::uid)
        .sorted()
        .toList();
  }

  /**
   * Stores and returns the UIDs that are due. At a folder's first listing, read mail counts as
   * dealt with.
   *
   * @param present the mails that wait or are new, oldest first
   */
  List<Long> among(List<Listed> present, long validity) {
    Long last = lastListed.get(markOf(validity));
    Map<String, Object> marks = new HashMap<>();
    List<Long> due = new ArrayList<>();
    long highest = last == null ? 0 : last;
    for (Listed mail : present) {
      String key = new MailKey(validity, mail.uid()).toString();
      boolean isNew = last == null ? !mail.isRead() : mail.uid() > last;
      if (isNew || waiting.contains(key)) {
        marks.put(key, WAITING);
      }
      if (marks.containsKey(key) && !mail.isDeleted()) {
        due.add(mail.uid());
      }
      highest = Math.max(highest, mail.uid());
    }
    marks.put(markOf(validity), highest);
    if (last == null && !lastListed.isEmpty()) {
      warnings.accept(
          "The folder is another, or its server has numbered it anew. Of the mail that is there, only the unread is taken.");
    }
    replaceMarks(marks);
    return due;
  }

  /** Writes only what differs, so that a look at an unchanged folder writes nothing. */
  private void replaceMarks(Map<String, Object> marks) {
    Map<String, Object> before = new HashMap<>(lastListed);
    waiting.forEach(key -> before.put(key, WAITING));
    Map<String, @Nullable Object> changes = new HashMap<>();
    before.keySet().forEach(name -> changes.put(name, null));
    changes.putAll(marks);
    changes
        .entrySet()
        .removeIf(change -> Objects.equals(change.getValue(), before.get(change.getKey())));
    ledger.mark(changes);
    recall(marks);
  }

  /** Removes the mark of a mail that the server has heard the last of. */
  void forget(String key) {
    ledger.mark(Collections.singletonMap(key, null));
    waiting.remove(key);
  }
}
