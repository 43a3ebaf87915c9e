package dev.sluice.server.state;

import dev.sluice.api.FlowException;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.api.value.Meaning;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.positions.ShownPosition;
import dev.sluice.engine.positions.StoredPositions;
import dev.sluice.engine.state.Mark;
import dev.sluice.server.body.Refusal;
import dev.sluice.server.rest.Operation;
import dev.sluice.server.rest.Page;
import dev.sluice.server.rest.Paging;
import dev.sluice.server.rest.RestApi;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code sluice state} shows and does. */
record PositionsApi(StoredPositions positions, Clock clock) {
  private static final String UNKNOWN = "No position has this id.";
  private static final String IN_USE = "A run or a listening flow is using it.";

  record Position(
      String id,
      String flow,
      @Meaning("The step's id, if it has one.") @Nullable String step,
      @Meaning("Such as `watermark` or `schedule`.") String kind,
      @Meaning("What the step reads.") String reads,
      @Meaning("Everything up to it is done.") String value) {}

  record Search(@Option("Only this flow's.") @Nullable String flow, @Inline Paging paging) {}

  record Which(@Option("The position's id.") String id) {}

  record Move(
      @Option("The position's id.") String id,
      @Option("A number, or a time such as 2027-01-31T06:00:00Z.") String value) {}

  void addTo(RestApi rest) {
    rest.add(
        Operation.get("/positions", Search.class, "listPositions", "Lists where flows stand.")
            .givesPage(Position.class, this::list));
    rest.add(
        Operation.post("/positions/{id}/set", Move.class, "setPosition", "Moves a position.")
            .refuses(404, UNKNOWN)
            .refuses(409, IN_USE)
            .gives(Changed.class, move -> change(move.id(), move.value())));
    rest.add(
        Operation.post("/positions/{id}/reset", Which.class, "resetPosition", "Forgets a position.")
            .refuses(404, UNKNOWN)
            .refuses(409, IN_USE)
            .gives(Changed.class, which -> change(which.id(), null)));
  }

  private Page<Position> list(Search search) {
    List<Mark> marks =
        positions.all().stream()
            .filter(mark -> search.flow() == null || search.flow().equals(mark.owner().flow()))
            .toList();
    return Offsets.page(search.paging(), marks, PositionsApi::describe);
  }

  private static Position describe(Mark mark) {
    ShownPosition shown = new ShownPosition(mark);
    Mark.Owner owner = mark.owner();
    String step = owner.hasId() ? owner.step() : null;
    return new Position(
        shown.id(), owner.flow(), step, owner.kind(), owner.reads(), shown.valueText());
  }

  private Changed change(String id, @Nullable String text) {
    ShownPosition position =
        positions.all().stream()
            .map(ShownPosition::new)
            .filter(each -> each.id().equals(id))
            .findFirst()
            .orElseThrow(() -> Refusal.notFound(UNKNOWN));
    try {
      Object value = text == null ? null : position.parse(text.strip(), clock);
      positions.change(position.mark(), value, () -> {});
      return new Changed(1);
    } catch (InvalidFlowException e) {
      throw Refusal.invalid(e.getMessage().replace(id + ": ", ""));
    } catch (FlowException e) {
      throw new Refusal(409, "in_use", e.getMessage());
    }
  }
}
