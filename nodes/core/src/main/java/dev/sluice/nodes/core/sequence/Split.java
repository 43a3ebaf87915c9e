package dev.sluice.nodes.core.sequence;

import dev.sluice.api.node.Node;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.nodered.JsNumbers;
import dev.sluice.expressions.nodered.PropertyPath;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "split",
    help =
        """
        Sends a message for each part of an array, an object, a text, a Buffer or rows. \
        `msg.parts` tells its place, so that `join` can put them together again.

        Rows are streamed at the pace of the steps that follow, and only the last one has \
        `msg.parts.count`. Other kinds of value send nothing.""")
record Split(
    @Option(value = "The message's property to split.", orElse = "payload") PropertyPath property,
    @Option(
            value =
                "Where to cut text and Buffers: at the text `splt` (`str`), at the bytes in the"
                    + " array `splt` (`bin`), or every `splt` characters or bytes (`len`).",
            orElse = "str")
        CutType spltType,
    @Option(value = "The separator or the length. `\\n`, `\\r` and `\\t` work.", orElse = "'\\n'")
        Object splt,
    @Option(value = "How many elements or rows go into a part. Several are an array.", orElse = "1")
        int arraySplt,
    @Option(
            value = "The editor's name for the kind of `arraySplt`. It has no effect.",
            orElse = "len")
        String arraySpltType,
    @Option(
            value =
                "Treats the texts or Buffers of all messages as one stream: an unfinished last part"
                    + " waits for the next message, and no part has a count.",
            orElse = "false")
        boolean stream,
    @Option("A property that gets each key of an object, such as `topic`.")
        @Nullable PropertyPath addname)
    implements Node, SelfContained {

  enum CutType {
    STR,
    BIN,
    LEN
  }

  Split {
    if (arraySplt < 1) {
      throw new OptionException("arraySplt", "arraySplt must be 1 or more.");
    }
    var unused = cut(spltType, splt);
  }

  Cut cut() {
    return cut(spltType, splt);
  }

  private static Cut cut(CutType type, Object splt) {
    String text = Values.text(splt);
    return switch (type) {
      case STR -> new Cut.At(Separator.ofText(text.isEmpty() ? "\n" : text));
      case BIN -> {
        Separator separator = Separator.ofBytes("splt", splt);
        if (separator.bytes().length == 0) {
          throw new OptionException("splt", "splt needs at least one byte, as in [10].");
        }
        yield new Cut.At(separator);
      }
      case LEN -> {
        double length = JsNumbers.parseInt(text);
        if (Double.isNaN(length) || length < 1) {
          throw new OptionException("splt", "splt must be a length of 1 or more.");
        }
        yield new Cut.Every((int) length);
      }
    };
  }

  @Override
  public Receiver start(NodeContext context) {
    return new Splitter(this, context);
  }
}
