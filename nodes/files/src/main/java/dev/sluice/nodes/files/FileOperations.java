package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.transaction.CapturedFile;
import dev.sluice.api.transaction.FreeNames;
import dev.sluice.api.transaction.RunFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@NodeType(
    name = "file-operations",
    help =
        "Copies, moves or deletes a file as part of the run: a failure undoes it, and a copy appears"
            + " whole. Passes the message on.")
record FileOperations(
    @Option("What to do.") Operation operation,
    @Option("The file, by default `msg.file.path`.") @Nullable FilePath source,
    @Option(
            "Where it goes. With a slash at the end, or if it is a folder, the file keeps its name."
                + " Folders are made.")
        @Nullable FilePath target,
    @Option(
            value = "What to do if the target exists. `number` makes it `NAME (2).EXT` and so on.",
            orElse = "fail")
        IfExists ifExists,
    @Option(value = "What to do if the source does not exist.", orElse = "fail")
        IfMissing ifMissing)
    implements BlockingStep, SelfContained {

  enum Operation {
    COPY,
    MOVE,
    DELETE
  }

  enum IfExists {
    FAIL,
    REPLACE,
    NUMBER,
    IGNORE
  }

  enum IfMissing {
    FAIL,
    IGNORE
  }

  FileOperations {
    if (operation == Operation.DELETE && target != null) {
      throw new OptionException("target", "A delete has no target. Name the file in \"source\".");
    }
    if (operation != Operation.DELETE && target == null) {
      throw new OptionException("operation", "A copy or a move needs a \"target\".");
    }
  }

  @Override
  public Message apply(Message input, Scope scope) {
    RunFiles files = scope.files();
    Path from = source == null ? capturedFile(input, files) : source.resolve(input, scope);
    if (ifMissing == IfMissing.IGNORE && !files.exists(from)) {
      return input;
    }
    boolean done =
        target == null
            ? files.delete(from)
            : transfer(from, destination(target, from, input, scope), files);
    if (!done) {
      scope.log(LogLevel.WARN, files.display(from) + " has changed during its run, and stays.");
    }
    return input;
  }

  private static Path capturedFile(Message input, RunFiles files) {
    return CapturedFile.of(input, files)
        .orElseThrow(() -> new FlowException("There is no msg.file.path. Give a \"source\"."));
  }

  private static Path destination(FilePath target, Path from, Message input, Scope scope) {
    Path named = target.resolve(input, scope);
    return target.namesFolder(input, scope) || Files.isDirectory(named)
        ? named.resolve(from.getFileName())
        : named;
  }

  private boolean transfer(Path from, Path wanted, RunFiles files) {
    if (from.equals(wanted)) {
      throw new FlowException("The source and the target are both " + files.display(from) + ".");
    }
    if (ifExists == IfExists.IGNORE && files.exists(wanted)) {
      return true;
    }
    Path to = ifExists == IfExists.NUMBER ? FreeNames.first(wanted, files::exists) : wanted;
    boolean replace = ifExists == IfExists.REPLACE;
    if (operation == Operation.MOVE) {
      return files.move(from, to, replace);
    }
    files.copy(from, to, replace);
    return true;
  }
}
