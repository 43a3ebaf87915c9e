package dev.sluice.cli;

import dev.sluice.api.Suggestions;
import dev.sluice.engine.document.InvalidFlowException;
import dev.sluice.engine.log.Errors;
import dev.sluice.engine.secrets.Secrets;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Tells why a command has failed, and gives its exit status. Lambdas would keep these interfaces of
 * picocli out of the class archive.
 */
record Failures(Terminal terminal)
    implements IParameterExceptionHandler, IExecutionExceptionHandler {
  @Override
  public int handleParseException(ParameterException error, String[] arguments) {
    String hint = error instanceof UnmatchedArgumentException unknown ? suggestionFor(unknown) : "";
    String problem = new Secrets(List.of()).hide(String.valueOf(error.getMessage()));
    terminal.say(problem + (problem.endsWith(".") ? "" : ".") + hint);
    terminal.say("See \"" + error.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
    return Main.INVALID;
  }

  private static String suggestionFor(UnmatchedArgumentException error) {
    CommandSpec command = error.getCommandLine().getCommandSpec();
    Set<String> known =
        error.isUnknownOption() ? command.optionsMap().keySet() : command.subcommands().keySet();
    return error.getUnmatched().isEmpty()
        ? ""
        : Suggestions.forName(error.getUnmatched().get(0), known);
  }

  @Override
  public int handleExecutionException(Exception error, CommandLine command, ParseResult parsed) {
    terminal.sayError(Errors.describe(error), error);
    return error instanceof InvalidFlowException ? Main.INVALID : Main.FAILED;
  }
}
