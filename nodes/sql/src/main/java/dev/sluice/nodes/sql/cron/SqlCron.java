package dev.sluice.nodes.sql.cron;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.http.Exchange;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Effects;
import dev.sluice.api.node.Example;
import dev.sluice.api.node.Look;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Placed;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.option.Body;
import dev.sluice.api.option.Field;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.When;
import dev.sluice.nodes.sql.cron.config.ConfigFile;
import dev.sluice.nodes.sql.cron.config.CronConfig;
import dev.sluice.nodes.sql.cron.config.Select;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The step. {@link Extraction} does its database work. */
@Look(category = "databases", icon = "sitemap", caption = "config")
@NodeType(
    name = "sql-cron",
    help =
        """
        Runs the dependent selects of a properties file in one snapshot, and passes on their rows, \
        depth first. Without rows it sends no message. See [SQL cron](sql-cron.md).\
        """)
@Example("{config: orders.properties}")
public record SqlCron(
    @Field(files = "properties") @Option("The properties file. It is checked when the flow loads.")
        ConfigFile config,
    @Option(
            value = "`text` is one line a row, and `tree` is nested objects. Both stream.",
            orElse = "text")
        Output output,
    @Field(advanced = true)
        @Option(
            value =
                "For how many parents at most one statement fetches children. With 1, each has a"
                    + " query of its own.",
            orElse = "1024")
        int batch,
    @When(option = "output", is = "text")
        @Option(
            value = "How text spells a timestamp: as microseconds since 1970, or in ISO 8601.",
            orElse = "micros")
        Timestamps timestamps,
    @Option(
            "With `result.split=true`: runs for each row of select.0, as in `for-each`. The step"
                + " then gives `{total, success, failed}`.")
        @Nullable Body steps,
    @Option("Runs after `steps` have failed for one row and their work is undone.")
        @Nullable Body onError)
    implements Node, Placed, Effects {

  /** The forms of the result. */
  public enum Output {
    TEXT,
    TREE
  }

  /** The spellings of a timestamp in text. */
  public enum Timestamps {
    MICROS,
    ISO
  }

  public SqlCron {
    if (batch < 1) {
      throw new OptionException("batch", "\"batch\" must be 1 or more.");
    }
    if (onError != null && steps == null) {
      throw new OptionException("onError", "\"onError\" needs \"steps\", whose errors it handles.");
    }
    requireFit(config.latest(), output, steps);
  }

  private static void requireFit(CronConfig config, Output output, @Nullable Body steps) {
    if (steps != null && !config.split()) {
      throw new OptionException(
          "steps", "\"steps\" run for each row of select.0. Set result.split=true in the config.");
    }
    Optional<Select> secondRoot = config.secondRoot();
    if (output == Output.TREE && secondRoot.isPresent()) {
      throw new OptionException(
          "output",
          "In a tree, each select but the first needs dependencies. Add dependencies.%s=0:1."
              .formatted(secondRoot.get().number()));
    }
  }

  @Override
  public boolean keepsProgress() {
    return config.latest().mentionsLastRun();
  }

  @Override
  public void checkPlace(Placed.Place place) {
    if (keepsProgress()) {
      place.requireNoTwin(
          other -> other instanceof SqlCron twin && twin.config.name().equals(config.name()));
    }
  }

  @Override
  public Receiver start(NodeContext context) {
    return (message, delivery) ->
        delivery.blocking(
            () -> config.refresh(mistake -> delivery.log(LogLevel.ERROR, mistake)),
            current -> extract(current, message, delivery));
  }

  private void extract(CronConfig current, Message message, Delivery delivery) {
    requireFit(current, output, steps);
    Extraction extraction = new Extraction(this, current, message, delivery);
    delivery.withConnection(
        extraction.connection(),
        extraction::run,
        rows -> {
          if (rows.isEmpty()) {
            if (message.get(Message.RESPONSE) instanceof Exchange request) {
              request.foundNothing();
            }
            delivery.done();
          } else if (current.split()) {
            new Splitting(this, rows.get(), message, delivery).start();
          } else {
            delivery.finish(message.setPayload(rows.get()));
          }
        });
  }
}
