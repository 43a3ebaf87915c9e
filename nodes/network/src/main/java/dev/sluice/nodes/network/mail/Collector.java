package dev.sluice.nodes.network.mail;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Outage;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Timer;
import dev.sluice.api.progress.Ledger;
import dev.sluice.api.progress.Occurrence;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.nodes.network.link.Badge;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A started {@code mail-in} node. A run's commit stores a mark for its mail, which is removed once
 * the server has been told. So a crash in between repeats the telling, and not the run.
 */
final class Collector implements Receiver {
  private static final String COMMITTED = "to be marked on the server";

  private final MailIn options;
  private final NodeContext context;
  private final Inbox inbox;
  private final Ledger ledger;
  private final DueMail dueMail;
  private final Outage outage;

  /** The keys of the mails that have a run, or whose outcome the server has yet to hear of. */
  private final Set<String> underWay = new HashSet<>();

  private final Set<String> committed = new HashSet<>();
  private final Set<String> atFault = new HashSet<>();

  /** What to end when no mail is left. Null while listening. */
  private @Nullable Delivery once;

  private @Nullable Timer nextVisit;
  private boolean inDoubt = true;
  private boolean visiting;
  private boolean placeTaken;
  private boolean resting;
  private boolean stopped;

  /** What a visit to the server does, as it stood when the visit began. */
  private record Errands(
      boolean reopens,
      Set<String> committed,
      Set<String> atFault,
      Set<String> underWay,
      boolean fetches) {}

  Collector(MailIn options, NodeContext context) {
    this.options = options;
    this.context = context;
    Account account = options.connection().settings(context).account();
    String mailbox = account.user() + " at " + account + "/" + options.folder();
    ledger = context.ledger("mails", mailbox);
    dueMail = new DueMail(ledger, mailbox, text -> context.log(LogLevel.WARN, text));
    MailServer server = new MailServer(options.connection().name(), account, context);
    inbox = new Inbox(options, server, dueMail, ledger.isDryRun());
    outage = new Outage(context::log);
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (context.isListening() || once != null) {
      throw new FlowException("The step is watching its folder already.");
    }
    once = delivery;
    visit();
  }

  void visit() {
    if (visiting || resting) {
      return;
    }
    if (nextVisit != null) {
      nextVisit.cancel();
    }
    visiting = true;
    Errands errands =
        new Errands(
            inDoubt, Set.copyOf(committed), Set.copyOf(atFault), Set.copyOf(underWay), mayFetch());
    inDoubt = false;
    context.blocking(() -> run(errands), fetched -> visited(errands, fetched), this::failedToVisit);
  }

  private boolean mayFetch() {
    return !placeTaken && !stopped;
  }

  private Optional<Inbox.Fetched> run(Errands errands) {
    Set<String> done = new HashSet<>(errands.committed());
    if (errands.reopens()) {
      // A commit may have gone through, though its run did not live to hear so.
      Map<String, Object> marks = ledger.open();
      marks.keySet().stream().filter(key -> COMMITTED.equals(marks.get(key))).forEach(done::add);
      dueMail.recall(marks);
      inbox.rewind();
    }
    for (String key : done) {
      inbox.finish(key);
      dueMail.forget(key);
    }
    for (String key : errands.atFault()) {
      if (!done.contains(key)) {
        inbox.setAside(key);
        dueMail.forget(key);
      }
    }
    return errands.fetches() ? inbox.next(errands.underWay()) : Optional.empty();
  }

  private void visited(Errands errands, Optional<Inbox.Fetched> fetched) {
    visiting = false;
    context.status(Badge.CONNECTED);
    committed.removeAll(errands.committed());
    atFault.removeAll(errands.atFault());
    underWay.removeAll(errands.committed());
    underWay.removeAll(errands.atFault());
    boolean hasNews = inDoubt || !committed.isEmpty() || !atFault.isEmpty();
    if (fetched.isPresent() && !stopped && !inDoubt) {
      begin(fetched.get());
    } else if (hasNews || (!errands.fetches() && mayFetch())) {
      visit();
    } else if (once == null) {
      outage.over("Taking mail again.");
      nextVisit = context.after(options.every(), this::visit);
    } else if (underWay.isEmpty()) {
      once.drop();
    }
  }

  private void failedToVisit(FlowException error) {
    visiting = false;
    inDoubt = true;
    context.status(Badge.DISCONNECTED);
    if (once == null) {
      rest(outage.failed(error.reason()));
    } else {
      resting = true;
      once.fail(error);
    }
  }

  private void rest(Duration pause) {
    resting = true;
    context.after(
        pause,
        () -> {
          resting = false;
          visit();
        });
  }

  private void begin(Inbox.Fetched fetched) {
    placeTaken = true;
    underWay.add(fetched.key());
    Delivery first = ledger.begin(new MailRun(fetched.key()));
    Mail mail = fetched.mail();
    if (mail == null) {
      first.fail(new FlowException("A mail cannot be read, as " + fetched.fault() + "."));
    } else if (options.attachments() == null) {
      first.finish(mail.whole());
    } else {
      mail.attachments(options.attachments()).forEach(message -> first.send(0, message));
      first.done();
    }
  }

  @Override
  public void stopListening() {
    stopped = true;
  }

  @Override
  public void stop(boolean removed) {
    stopped = true;
    var unused = CompletableFuture.runAsync(inbox::close);
  }

  /** One mail, from the start of its run until that is committed or has failed. */
  private final class MailRun implements Occurrence {
    private final String key;

    MailRun(String key) {
      this.key = key;
    }

    @Override
    public Map<String, @Nullable Object> acknowledge(RunFiles files) {
      return Map.of(key, COMMITTED);
    }

    @Override
    public Map<String, @Nullable Object> marksOfRetry() {
      return Map.of(key, COMMITTED);
    }

    /** The next mail is fetched a moment later, by when a run that is ending has told how. */
    @Override
    public void makeRoom() {
      context.execute(
          () -> {
            placeTaken = false;
            visit();
          });
    }

    @Override
    public void succeeded() {
      outage.over("Taking mail again.");
      committed.add(key);
      visit();
    }

    @Override
    public void failed(FlowException error) {
      inDoubt = true;
      if (!error.isPassing()) {
        context.log(LogLevel.WARN, "The mail goes to the folder " + options.errorFolder() + ".");
        atFault.add(key);
        visit();
        return;
      }
      underWay.remove(key);
      if (once == null) {
        rest(outage.failed("A mail stays where it is, as its run met a fault that may pass."));
      } else {
        stopped = true;
        visit();
      }
    }

    @Override
    public void postponed() {
      inDoubt = true;
      underWay.remove(key);
      visit();
    }
  }
}
