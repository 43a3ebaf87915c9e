package dev.sluice.nodes.files.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.value.Undefined;
import dev.sluice.expressions.nodered.PropertyPath;
import dev.sluice.expressions.nodered.TypedValue;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * A started {@link FileOut}. Changes that take effect at once are made in the order of their
 * messages, whichever runs those belong to.
 */
final class FileSink implements Receiver {
  private final FileOut options;
  private final NodeContext node;
  private final TypedValue name;
  private final Path home;
  private final Queue<Pending> waiting = new ArrayDeque<>();
  private boolean writing;

  private record Pending(FileChange change, Message message, Delivery delivery) {
    /** As in Node-RED, complete nodes hear of it all the same. */
    void fail(FlowException error) {
      delivery.report(error, message);
      delivery.done();
    }
  }

  FileSink(FileOut options, NodeContext node) {
    this.options = options;
    this.node = node;
    this.name = options.file().compile();
    this.home = node.service(ProjectFolder.class).path();
  }

  @Override
  public boolean needsArray() {
    return options.overwriteFile() != FileOut.Action.DELETE || name.readsPayload();
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    String filename = FileChoice.nameFor(name, message, node);
    message.set(FileChoice.PROPERTY, filename);
    boolean deletes = options.overwriteFile() == FileOut.Action.DELETE;
    if (filename.isEmpty() || (!deletes && PropertyPath.PAYLOAD.get(message) == Undefined.VALUE)) {
      delivery.done();
      return;
    }
    byte[] content = deletes ? new byte[0] : options.contentOf(message);
    FileChange change = new FileChange(options, FileChoice.resolve(filename, node), content);
    if (delivery.isTransactional()) {
      delivery.blocking(
          () -> {
            change.applyTo(delivery.files());
            return message;
          },
          delivery::finish);
    } else {
      waiting.add(new Pending(change, message, delivery));
      writeNext();
    }
  }

  /** The appends that have piled up for one file share one write. */
  private void writeNext() {
    if (writing || waiting.isEmpty()) {
      return;
    }
    writing = true;
    List<Pending> group = new ArrayList<>(List.of(waiting.remove()));
    FileChange first = group.get(0).change();
    while (!waiting.isEmpty() && first.continuesWith(waiting.element().change())) {
      group.add(waiting.remove());
    }
    node.blocking(
        () -> {
          first.applyNow(home, group.stream().map(each -> each.change().content).toList());
          return group;
        },
        written -> end(written, each -> each.delivery().finish(each.message())),
        error -> end(group, each -> each.fail(error)));
  }

  private void end(List<Pending> group, Consumer<Pending> ending) {
    group.forEach(ending);
    writing = false;
    writeNext();
  }
}
