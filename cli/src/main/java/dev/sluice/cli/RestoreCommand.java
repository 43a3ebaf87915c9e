package dev.sluice.cli;

import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.project.Settings;
import dev.sluice.engine.state.Restore;
import dev.sluice.engine.state.StatePlace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    header = "Replaces the project's state with a backup.",
    description =
        "A server that runs the project stops for the moment, and starts again. Positions go back too, so work since the backup is done again.")
final class RestoreCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "FILE", description = "A file that \"sluice backup\" has written.")
  private Path backup = Path.of("");

  @Mixin private ProjectChoice project = new ProjectChoice();

  RestoreCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Path file = terminal.find(backup, Files::isRegularFile, "file");
    Path home = ProjectChoice.writable(project.home(terminal));
    Settings settings = project.settings(terminal);
    StatePlace place = settings.statePlace(home);
    Restore.KeySharing keySharing =
        (folder, database) ->
            new Vault(folder, settings.general().credentialSecret(), database).storeOwnKey();
    Optional<Path> before = Restore.from(file, place, keySharing, terminal::say);
    terminal.say("Restored " + place + ".");
    before.ifPresent(
        folder ->
            terminal.say(
                "The state from before is in " + folder + ". Remove it when all is well."));
    return Main.DONE;
  }
}
