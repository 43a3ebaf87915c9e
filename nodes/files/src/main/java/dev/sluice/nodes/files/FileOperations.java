package dev.sluice.nodes.files;

import dev.sluice.api.FlowException;
import dev.sluice.api.LogLevel;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.node.BlockingStep;
import dev.sluice.api.node.Effects;
import dev.sluice.api.node.Example;
import dev.sluice.api.node.Look;
import dev.sluice.api.node.NodeType;
import dev.sluice.api.node.SelfContained;
import dev.sluice.api.option.Credential;
import dev.sluice.api.option.FilePath;
import dev.sluice.api.option.Option;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.option.When;
import dev.sluice.api.transaction.CapturedFile;
import dev.sluice.api.transaction.FreeNames;
import dev.sluice.api.transaction.RunFiles;
import dev.sluice.api.transaction.RunGlobs;
import dev.sluice.api.transaction.RunGlobs.Purpose;
import dev.sluice.api.transaction.RunGlobs.WholeFolder;
import dev.sluice.nodes.files.pack.Pgp;
import dev.sluice.nodes.files.pack.Unzipper;
import dev.sluice.nodes.files.pack.Zipper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

@Look(category = "files", icon = "files-o", caption = "operation")
@NodeType(
    name = "file-operations",
    help =
        """
        Copies, moves, deletes, zips, unzips, encrypts or decrypts a file as part of the run: a \
        failure undoes it, and a new file appears whole. The first three pass the message on; the \
        others keep the source, and make the paths of the new files the payload.\
        """)
@Example("{operation: move, target: archive/, ifExists: number}")
record FileOperations(
    @Option("What to do.") Operation operation,
    @Option("The file or a glob, by default `msg.file.path`. For `zip` also a folder.")
        @Nullable FilePath source,
    @Option(
            "Where it goes. With a slash at the end, or if it is a folder, the file keeps its name."
                + " Folders are made.")
        @Nullable FilePath target,
    @Option(
            value = "What to do if the target exists. `number` makes it `NAME (2).EXT` and so on.",
            orElse = "fail")
        IfExists ifExists,
    @Option(value = "What to do if the source does not exist.", orElse = "fail")
        IfMissing ifMissing,
    @Option(
            value =
                "Files of PGP keys: those to encrypt for, or of which one must have signed what is decrypted.",
            orElse = "[]")
        @When(
            option = "operation",
            is = {"encrypt", "decrypt"})
        List<FilePath> publicKeys,
    @Option("The file of your own PGP key, to decrypt or to sign with.")
        @When(
            option = "operation",
            is = {"encrypt", "decrypt"})
        @Nullable FilePath privateKey,
    @Option(
            value = "That of `privateKey`, or else of the PGP file or the archive.",
            credential = Credential.PASSWORD)
        @When(
            option = "operation",
            is = {"zip", "unzip", "encrypt", "decrypt"})
        @Nullable String passphrase)
    implements BlockingStep, SelfContained, Effects {

  private static final Pattern PGP_ENDING = Pattern.compile("(?i)(?<=.)\\.(pgp|gpg|asc)$");

  enum Operation {
    COPY,
    MOVE,
    DELETE,
    ZIP,
    UNZIP,
    ENCRYPT,
    DECRYPT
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
      throw new OptionException("operation", "This operation needs a \"target\".");
    }
    if (operation == Operation.ENCRYPT
        && publicKeys.isEmpty()
        && (passphrase == null || privateKey != null)) {
      throw new OptionException(
          "operation",
          "To encrypt, name the recipients' \"publicKeys\", or give just a \"passphrase\".");
    }
    if (operation == Operation.DECRYPT && privateKey == null && passphrase == null) {
      throw new OptionException(
          "operation", "To decrypt, give a \"privateKey\" or a \"passphrase\".");
    }
    boolean isPgp = operation == Operation.ENCRYPT || operation == Operation.DECRYPT;
    if (!isPgp && (privateKey != null || !publicKeys.isEmpty())) {
      throw new OptionException("operation", "Only encrypt and decrypt take keys.");
    }
    if (!isPgp
        && passphrase != null
        && operation != Operation.ZIP
        && operation != Operation.UNZIP) {
      throw new OptionException(
          "passphrase", "This operation would not use it. Choose zip or encrypt.");
    }
  }

  @Override
  public boolean takesFilesAway() {
    return purpose() != Purpose.READ;
  }

  private Purpose purpose() {
    return switch (operation) {
      case DELETE -> Purpose.DELETE;
      case MOVE -> Purpose.MOVE;
      default -> Purpose.READ;
    };
  }

  @Override
  public Message apply(Message input, Scope scope) {
    RunFiles files = scope.files();
    if (operation == Operation.ZIP) {
      return input.setPayload(texts(zip(input, scope)));
    }
    List<Path> sources = sources(input, scope);
    if (operation == Operation.UNZIP
        || operation == Operation.ENCRYPT
        || operation == Operation.DECRYPT) {
      List<Path> made = new ArrayList<>();
      sources.forEach(from -> made.addAll(convert(from, input, scope)));
      return input.setPayload(texts(made));
    }
    for (Path from : sources) {
      if (!(target == null ? files.delete(from) : transfer(from, input, scope))) {
        scope.log(LogLevel.WARN, files.display(from) + " has changed during its run, and stays.");
      }
    }
    return input;
  }

  private List<Path> sources(Message input, Scope scope) {
    RunFiles files = scope.files();
    List<Path> named =
        source == null
            ? List.of(capturedFile(input, files))
            : source.matchesAsWritten(input, scope, purpose());
    if (named.size() > 1
        && target != null
        && operation != Operation.UNZIP
        && !isFolder(target, input, scope)) {
      throw new FlowException(
          "The source names "
              + named.size()
              + " files. End the target with a slash, to make it a folder.");
    }
    if (ifMissing == IfMissing.IGNORE) {
      return named.stream().filter(files::exists).toList();
    }
    if (named.isEmpty()) {
      throw new FlowException("The source names no file. If that may be, set ifMissing: ignore.");
    }
    return named;
  }

  private static boolean isFolder(FilePath path, Message input, Scope scope) {
    return path.namesFolder(input, scope) || Files.isDirectory(path.resolve(input, scope));
  }

  private static List<Object> texts(List<Path> paths) {
    return new ArrayList<>(paths.stream().map(Path::toString).toList());
  }

  private static Path capturedFile(Message input, RunFiles files) {
    return CapturedFile.of(input, files)
        .orElseThrow(() -> new FlowException("There is no msg.file.path. Give a \"source\"."));
  }

  /** The file to write, which has that name if the target is a folder. */
  private Optional<Path> destination(Path from, String name, Message input, Scope scope) {
    Path named = Objects.requireNonNull(target).resolve(input, scope);
    Path wanted = isFolder(target, input, scope) ? named.resolve(name) : named;
    if (from.equals(wanted)) {
      throw new FlowException(
          "The source and the target are both " + scope.files().display(from) + ".");
    }
    return place(wanted, scope.files());
  }

  private Optional<Path> place(Path wanted, RunFiles files) {
    return switch (ifExists) {
      case IGNORE -> files.exists(wanted) ? Optional.empty() : Optional.of(wanted);
      case NUMBER -> Optional.of(FreeNames.next(wanted, files::exists));
      case FAIL, REPLACE -> Optional.of(wanted);
    };
  }

  private boolean replaces() {
    return ifExists == IfExists.REPLACE;
  }

  private boolean transfer(Path from, Message input, Scope scope) {
    Optional<Path> to = destination(from, from.getFileName().toString(), input, scope);
    if (to.isPresent() && operation == Operation.MOVE) {
      return scope.files().move(from, to.get(), replaces());
    }
    to.ifPresent(copy -> scope.files().copy(from, copy, replaces()));
    return true;
  }

  private List<Path> zip(Message input, Scope scope) {
    RunFiles files = scope.files();
    List<Path> named =
        source == null ? List.of(capturedFile(input, files)) : source.matches(input, scope);
    Path archive = Objects.requireNonNull(target).resolve(input, scope);
    List<Path> sources = new ArrayList<>();
    for (Path path : named) {
      sources.addAll(files.exists(path) ? List.of(path) : allBelow(path, scope));
    }
    // An archive of an earlier run may lie among its own sources.
    sources.remove(archive);
    if (sources.isEmpty() && ifMissing == IfMissing.IGNORE) {
      return List.of();
    }
    if (sources.isEmpty()) {
      throw new FlowException(
          "The source names no file to zip. If that may be, set ifMissing: ignore.");
    }
    Path first = named.get(0);
    Path namesake = named.size() == 1 ? first : Objects.requireNonNull(first.getParent());
    Optional<Path> to = destination(first, namesake.getFileName() + ".zip", input, scope);
    to.ifPresent(file -> new Zipper(files, passphrase).zip(sources, file, replaces()));
    return to.stream().toList();
  }

  private static List<Path> allBelow(Path folder, Scope scope) {
    List<Path> found = scope.files().list(folder, Integer.MAX_VALUE);
    return scope.service(RunGlobs.class).select(new WholeFolder(folder), found, Purpose.READ);
  }

  private List<Path> convert(Path from, Message input, Scope scope) {
    RunFiles files = scope.files();
    if (operation == Operation.UNZIP) {
      Path folder = Objects.requireNonNull(target).resolve(input, scope);
      return new Unzipper(files, from, passphrase)
          .unzip(folder, wanted -> place(wanted, files), replaces());
    }
    String name = from.getFileName().toString();
    boolean encrypts = operation == Operation.ENCRYPT;
    String newName = encrypts ? name + ".pgp" : PGP_ENDING.matcher(name).replaceFirst("");
    Optional<Path> to = destination(from, newName, input, scope);
    if (to.isEmpty()) {
      return List.of();
    }
    List<Path> others = publicKeys.stream().map(key -> key.resolve(input, scope)).toList();
    Path own = privateKey == null ? null : privateKey.resolve(input, scope);
    Pgp pgp = new Pgp(files, others, own, passphrase);
    if (encrypts) {
      pgp.encrypt(from, to.get(), replaces(), to.get().toString().endsWith(".asc"));
    } else {
      pgp.decrypt(from, to.get(), replaces());
    }
    return List.of(to.get());
  }
}
