package dev.sluice.nodes.network.mail;

import dev.sluice.api.node.Example;
import dev.sluice.api.node.Look;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.Receiver;
import dev.sluice.api.node.Trigger;
import dev.sluice.api.option.NamePattern;
import dev.sluice.api.option.NamedConnection;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.When;
import dev.sluice.nodes.network.link.Outward;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "mail-in",
    help =
        """
        Starts a run for each [mail](mail.md) in an IMAP folder, oldest first, and marks the mail \
        only when the run has committed. Sets `msg.mail`.\
        """)
@Look(category = "network", icon = "inbox", caption = "folder")
@Example("{connection: inbox, attachments: \"*.csv\", afterwards: move}")
record MailIn(
    @Option("The mailbox.") NamedConnection<ImapConnection> connection,
    @Option(value = "The folder to watch.", orElse = "INBOX") String folder,
    @Option(value = "How often to look.", orElse = "30s") Duration every,
    @Option(
            "A glob such as `*.csv`. Each attachment of such a name is then a message, with its bytes as the payload.")
        @Nullable NamePattern attachments,
    @Option(
            value =
                "What becomes of a mail. `mark-read` leaves out what had been read before the step first looked.",
            orElse = "mark-read")
        Afterwards afterwards,
    @Option(value = "The folder to move it to.", orElse = "Done")
        @When(option = "afterwards", is = "move")
        String doneFolder,
    @Option(value = "The folder for a mail whose run fails through its fault.", orElse = "Failed")
        String errorFolder,
    @Option(value = "The size of the largest mail. A larger one fails unread.", orElse = "100")
        int maxMegabytes)
    implements Trigger, Outward {

  enum Afterwards {
    MARK_READ,
    MOVE,
    DELETE
  }

  MailIn {
    if (errorFolder.equalsIgnoreCase(folder)
        || (afterwards == Afterwards.MOVE && doneFolder.equalsIgnoreCase(folder))) {
      throw new OptionException(
          "folder", "Mail that is moved to its own folder would come for ever. Name another.");
    }
    if (every.isZero() || maxMegabytes < 1) {
      throw new OptionException("every and maxMegabytes must be more than 0.");
    }
  }

  @Override
  public boolean keepsProgress() {
    return true;
  }

  @Override
  public boolean firesOnRun() {
    return true;
  }

  @Override
  public Receiver start(NodeContext context) {
    Collector collector = new Collector(this, context);
    if (context.isListening()) {
      collector.visit();
    }
    return collector;
  }
}
