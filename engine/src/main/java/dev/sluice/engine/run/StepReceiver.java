package dev.sluice.engine.run;

import dev.sluice.api.Message;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.DatabaseStep;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Step;
import dev.sluice.engine.rows.SharedRows;

/**
 * Runs a {@link Step} where its kind belongs: on the spot, on a worker, or in turn on a
 * transaction.
 */
record StepReceiver(Step step) implements Receiver {
  @Override
  public boolean takesStreamedText() {
    return step.takesStreamedText();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    if (step instanceof DatabaseStep database) {
      String connection = database.connection().render(message, delivery);
      delivery.withConnection(connection, () -> step.apply(message, delivery), delivery::finish);
    } else if (step instanceof BlockingStep || message.payload() instanceof SharedRows) {
      // Even a quick step waits when it looks into rows.
      delivery.blocking(() -> step.apply(message, delivery), delivery::finish);
    } else {
      delivery.finish(step.apply(message, delivery));
    }
  }
}
