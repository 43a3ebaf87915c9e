package dev.sluice.engine.run;

import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Effects;
import dev.sluice.api.progress.Ledger;
import dev.sluice.api.progress.Occurrence;
import dev.sluice.engine.commit.Bookkeeper;
import dev.sluice.engine.history.Trace;
import dev.sluice.engine.state.Claims;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.Post;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ledger of one running trigger. */
final class TriggerLedger implements Ledger {
  private final LiveNode node;
  private final Mark.Owner owner;
  private final Set<String> claimNames;

  /** The names of its marks, if it is a part of the trigger's ledger. */
  private final @Nullable Set<String> part;

  private final String busy;
  private final CommitSharing sharing;
  private final List<CompletableFuture<?>> predecessorsClosed;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private Claims.@Nullable Claim claim;

  TriggerLedger(LiveNode node, String kind, String reads) {
    this(
        node,
        node.markOwner(kind, reads),
        "Another Sluice is already doing this step's work. Stop that one, or let it go on.");
  }

  /** A ledger that words its own error for when somebody else has it. */
  TriggerLedger(LiveNode node, Mark.Owner owner, String busy) {
    this(node, owner, busy, null);
  }

  private TriggerLedger(LiveNode node, Mark.Owner owner, String busy, @Nullable Set<String> part) {
    this.part = part;
    this.node = node;
    this.owner = owner;
    this.busy = busy;
    this.claimNames =
        part == null
            ? Set.of(owner.claim(""))
            : part.stream().map(owner::claim).collect(Collectors.toSet());
    this.predecessorsClosed =
        node.file()
            .retiring()
            .flatMap(old -> old.services().ledgers())
            .filter(ledger -> ledger.claimNames.equals(claimNames))
            .<CompletableFuture<?>>map(ledger -> ledger.closed)
            .toList();
    this.sharing = new CommitSharing(node);
  }

  @Override
  public Map<String, Object> open() {
    if (isClaimed()) {
      bookkeeper().settle(claimNames);
    } else {
      // After a deploy, the node before this one keeps the claim until its runs have ended.
      predecessorsClosed.forEach(CompletableFuture::join);
      keep(bookkeeper().claimAll(claimNames, busy));
    }
    return part == null ? marks() : byName(bookkeeper().marks().among(owner, part));
  }

  @Override
  public Map<String, Object> marks() {
    return byName(bookkeeper().marks().of(owner));
  }

  private static Map<String, Object> byName(List<Mark> marks) {
    Map<String, Object> values = new HashMap<>();
    marks.forEach(mark -> values.put(mark.name(), mark.value()));
    return values;
  }

  @Override
  public Ledger part(Set<String> names) {
    String taken = "Another process is still doing this work.";
    return node.services().keep(new TriggerLedger(node, owner, taken, names));
  }

  @Override
  public void confirm() {
    bookkeeper().claims().confirm();
  }

  @Override
  public void close() {
    node.services().forget(this);
    node.file().engine().workers().execute(this::release);
  }

  private synchronized boolean isClaimed() {
    return claim != null;
  }

  private synchronized void keep(Claims.Claim taken) {
    claim = taken;
    if (closed.isDone()) {
      release();
    }
  }

  synchronized void release() {
    try (Claims.Claim unused = claim) {
      claim = null;
    } finally {
      closed.complete(true);
    }
  }

  @Override
  public void mark(Map<String, @Nullable Object> marks) {
    if (!isDryRun()) {
      bookkeeper().marks().save(marksOf(marks));
    }
  }

  @Override
  public boolean ordersWrites() {
    return !node.flow().calls().isEmpty()
        || node.flow().nodes().stream().anyMatch(each -> mayWrite(each.options()));
  }

  private static boolean mayWrite(Record options) {
    return options instanceof BlockingStep
        || (options instanceof Effects effects && effects.writesTo().isPresent());
  }

  @Override
  public Delivery begin(Occurrence occurrence) {
    return begin(occurrence, Post.NONE);
  }

  /** Begins a run whose acknowledgement also changes the queues of events. */
  Delivery begin(Occurrence occurrence, Post post) {
    Launch launch = node.file().engine().launcher().foreground();
    sharing.eventBegan();
    if (launch != null) {
      // Each of its events is a run in the history.
      launch.trace().discard();
      launch.liftDeadline();
    }
    Trace trace =
        occurrence.keeper() == Occurrence.Keeper.LEDGER
            ? node.gauges().openRecorded(launch)
            : node.gauges().openSampled();
    return beginRun(new Duty(this, occurrence, post, launch, trace), launch);
  }

  Envelope beginRun(Duty duty, @Nullable Launch launch) {
    Envelope first = node.beginRunFor(duty, launch);
    sharing.handTo(first.transaction());
    return first;
  }

  CommitSharing sharing() {
    return sharing;
  }

  @Override
  public boolean isDryRun() {
    return node.file().engine().surroundings().isDryRun();
  }

  List<Mark> marksOf(Map<String, @Nullable Object> values) {
    List<Mark> marks = new ArrayList<>(values.size());
    values.forEach((name, value) -> marks.add(new Mark(owner, name, value)));
    return marks;
  }

  Set<String> claims() {
    return claimNames;
  }

  void guarded(Runnable task) {
    node.guarded(task);
  }

  private Bookkeeper bookkeeper() {
    return node.file().engine().surroundings().bookkeeper();
  }
}
