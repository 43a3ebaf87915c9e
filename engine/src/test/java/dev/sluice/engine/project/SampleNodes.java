package dev.sluice.engine.project;

import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.Button;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.Nesting;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeLibrary;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Step;
import dev.sluice.api.option.Body;
import dev.sluice.api.option.ConnectionName;
import dev.sluice.api.option.ExistingFile;
import dev.sluice.api.option.FlowName;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.Text;
import dev.sluice.api.value.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Nodes that show what the engine does with them. */
public final class SampleNodes implements NodeLibrary {
  @Override
  public List<Class<? extends Record>> nodeTypes() {
    return List.of(Say.class, Tune.class, Nest.class, Witness.class);
  }

  @NodeType(name = "say", help = "Logs a text and adds it to the payload.")
  record Say(@Option("The text.") Text text) implements Step {
    @Override
    public Message apply(Message input, Scope scope) {
      String said = text.render(input, scope);
      scope.log(LogLevel.INFO, said);
      return input.setPayload(Values.text(input.payload()) + said);
    }
  }

  enum Speed {
    SLOW,
    VERY_FAST
  }

  record Limits(
      @Option(value = "At most.", orElse = "10") int most,
      @Option("How long.") @Nullable Duration within) {
    Limits {
      if (most < 1) {
        throw new OptionException("most", "At least 1 is needed.");
      }
    }
  }

  @NodeType(name = "tune up", help = "Gives its own options.")
  record Tune(
      @Option(value = "How fast.", orElse = "slow") Speed speed,
      @Option(value = "Some keys.", orElse = "[]") List<String> keys,
      @Option("Where.") @Nullable ConnectionName connection,
      @Option("What to call.") @Nullable FlowName flow,
      @Inline Limits limits)
      implements Step {
    @Override
    public Message apply(Message input, Scope scope) {
      return input.setPayload(speed + " " + keys + " " + limits);
    }
  }

  @NodeType(
      name = "witness",
      help = "Logs what happens to it. Pressed, it sends a message once the gate is open.")
  record Witness(
      @Option("Tells its versions apart.") String version,
      @Option("A file that it names.") @Nullable ExistingFile template)
      implements Node {
    @Override
    public Receiver start(NodeContext context) {
      Witnessing witnessing = new Witnessing(context, version);
      witnessing.say("starts");
      return witnessing;
    }
  }

  private record Witnessing(NodeContext context, String version) implements Receiver, Button {
    void say(String text) {
      context.log(LogLevel.INFO, context.info().id() + version + " " + text);
    }

    @Override
    public void press(Map<String, Object> body) {
      CompletableFuture<?> gate =
          (CompletableFuture<?>) body.getOrDefault("gate", CompletableFuture.completedFuture(""));
      Delivery delivery = context.begin();
      delivery.blocking(gate::join, open -> delivery.finish(new Message()));
    }

    @Override
    public void receive(Message message, Delivery delivery) {
      say("got it");
      delivery.finish(message);
    }

    @Override
    public void stop(boolean removed) {
      say(removed ? "is removed" : "stops");
    }
  }

  @NodeType(name = "nest", help = "Runs steps.")
  record Nest(@Option("The steps.") Body steps) implements Node {
    @Override
    public Receiver start(NodeContext context) {
      return (message, delivery) ->
          delivery.enter(
              steps, Nesting.JOINED, message, outcome -> delivery.finish(outcome.result()));
    }
  }
}
