package dev.sluice.engine.run;

import com.sun.jdi.event.Event;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.progress.EventQueue;
import dev.sluice.api.progress.Occurrence;
import dev.sluice.engine.state.EventStore;
import dev.sluice.engine.state.Mark;
import dev.sluice.engine.state.Post;
import java.util.List;
import java.util.Optional;

/** The queue of events of one running trigger. Its ledger holds the claim and no marks. */
record TriggerQueue(String name, TriggerLedger ledger, EventStore events) implements EventQueue {

  /** The claim goes by the event's name alone, so that no two flows take the same event. */
  static TriggerLedger ledgerOf(LiveNode node, String name) {
    String busy =
        "Another event-in step, here or in another Sluice, is taking the events \"%s\". Each event goes to one step, so publish a second one for a second listener."
            .formatted(name);
    return new TriggerLedger(node, new Mark.Owner("", name, "event", name), busy);
  }

  @Override
  public void open(Runnable arrived) {
    ledger.open();
    events.listen(name, arrived);
  }

  @Override
  public List<Event> after(long id) {
    return events.after(name, id);
  }

  @Override
  public Optional<Event> find(long id) {
    return events.find(name, id);
  }

  @Override
  public void noteFailure(Event event, String reason, boolean setAside) {
    events.noteFailure(event.id(), reason, setAside);
  }

  @Override
  public Delivery begin(Event event, Occurrence occurrence) {
    return ledger.begin(occurrence, new Post(List.of(), List.of(event.id())));
  }
}
