package dev.sluice.nodes.files.nodered;

import dev.sluice.api.Message;
import dev.sluice.api.node.Effects;
import dev.sluice.api.node.Example;
import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.Inline;
import dev.sluice.api.option.Option;
import dev.sluice.expressions.nodered.JavaScript;
import dev.sluice.expressions.nodered.JsJson;
import java.util.Map;

@NodeType(
    name = "file",
    help =
        "Appends the payload to a file, replaces the file with it, or deletes the file, and then"
            + " passes the message on with `msg.filename`. Bytes are written as they are, and"
            + " objects as JSON. See [files](node-red.md#files) for when it takes effect.")
@Example("{filename: errors.log}")
public record FileOut(
    @Inline FileChoice file,
    @Option(
            value = "`false` appends, `true` replaces the file, and `delete` deletes it.",
            orElse = "'false'")
        Action overwriteFile,
    @Option(
            value = "Adds a line end to text, except to the last part of a text that was split.",
            orElse = "true",
            inJson = "false")
        boolean appendNewline,
    @Option(value = "Makes the file's folder if it is missing.", orElse = "false")
        boolean createDir,
    @Option(value = Encoding.HELP + " With `setbymsg`, `msg.encoding` names it.", orElse = "none")
        String encoding)
    implements Node, SelfContained, Effects {

  private static final String SET_BY_MESSAGE = "setbymsg";

  /** The constants are spelt as Node-RED's editor saves them. */
  enum Action {
    FALSE,
    TRUE,
    DELETE
  }

  public FileOut {
    encoding = encoding.isEmpty() ? Encoding.NONE : encoding;
    if (!encoding.equals(SET_BY_MESSAGE)) {
      Encoding.fromOption(encoding);
    }
  }

  @Override
  public boolean takesFilesAway() {
    return overwriteFile == Action.DELETE;
  }

  @Override
  public Receiver start(NodeContext context) {
    return new FileSink(this, context);
  }

  /** The bytes that a message adds to its file. */
  byte[] contentOf(Message message) {
    if (message.payload() instanceof byte[] bytes) {
      return bytes;
    }
    Object payload = message.payload();
    String text =
        JavaScript.typeOf(payload).equals("object")
            ? JsJson.stringify(payload)
            : JavaScript.toText(payload);
    Object name = encoding.equals(SET_BY_MESSAGE) ? message.get("encoding") : encoding;
    return Encoding.fromOption(JavaScript.isTruthy(name) ? name : Encoding.NONE)
        .encode(appendNewline && !endsSplitText(message) ? text + System.lineSeparator() : text);
  }

  private static boolean endsSplitText(Message message) {
    return message.get("parts") instanceof Map<?, ?> parts
        && "string".equals(parts.get("type"))
        && parts.get("index") instanceof Number index
        && parts.get("count") instanceof Number count
        && count.longValue() == index.longValue() + 1;
  }
}
