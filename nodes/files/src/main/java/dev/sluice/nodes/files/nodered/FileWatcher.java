package dev.sluice.nodes.files.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.ProjectFolder;
import dev.sluice.api.node.Delivery;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.Receiver;
import dev.sluice.expressions.nodered.JsJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.function.Consumer;

/** A started {@link FileWatch}. */
final class FileWatcher implements Receiver {
  private final FileWatch options;
  private final NodeContext node;
  private final String topic;
  private final Path home;
  private final Changes changes;
  private boolean listening = true;

  FileWatcher(FileWatch options, NodeContext node) {
    this.options = options;
    this.node = node;
    List<String> names = options.names();
    this.topic = names.size() == 1 ? names.get(0) : JsJson.stringify(names);
    this.home = node.service(ProjectFolder.class).path();
    this.changes = new Changes(home, options.recursive(), this::changed, this::failed);
  }

  Receiver start() {
    changes.start(options.names().stream().map(name -> Path.of(name).normalize()).toList());
    return this;
  }

  private void changed(Path path) {
    Message message =
        Message.of(path.toString())
            .set("topic", topic)
            .set("file", String.valueOf(path.getFileName()))
            .set(FileChoice.PROPERTY, path.toString());
    describe(home.resolve(path), message);
    begin(run -> run.finish(message));
  }

  private static void describe(Path file, Message message) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      String type = attributes.isOther() ? specialType(file) : "directory";
      message.set("event", "update");
      if (attributes.isRegularFile()) {
        message.set("size", attributes.size());
      }
      message.set("type", attributes.isRegularFile() ? "file" : type);
    } catch (IOException gone) {
      message.set("event", "remove").set("type", "none");
    }
  }

  /** The kind is in the bits above the twelve for permissions. See inode(7). */
  private static String specialType(Path file) throws IOException {
    return switch ((Integer) Files.getAttribute(file, "unix:mode") >> 12) {
      case 1 -> "fifo";
      case 2 -> "characterdevice";
      case 6 -> "blockdevice";
      case 12 -> "socket";
      default -> "n/a";
    };
  }

  private void failed(FlowException error) {
    begin(
        run -> {
          run.report(error, Message.of(""));
          run.drop();
        });
  }

  private void begin(Consumer<Delivery> run) {
    node.execute(
        () -> {
          if (listening) {
            run.accept(node.begin());
          }
        });
  }

  @Override
  public void receive(Message message, Delivery delivery) {
    delivery.finish(message);
  }

  @Override
  public void stopListening() {
    listening = false;
    changes.close();
  }

  @Override
  public void stop(boolean removed) {
    stopListening();
  }
}
