package dev.sluice.nodes.core.script.graal;

import com.oracle.js.parser.ErrorManager;
import com.oracle.js.parser.Parser;
import com.oracle.js.parser.ParserException;
import com.oracle.js.parser.ScriptEnvironment;
import com.oracle.js.parser.Source;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.truffle.js.runtime.JSConfig;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import java.util.Set;

/**
 * The body of an async function, and what reading it reveals. Reading starts no JavaScript engine.
 *
 * @param globals the names that it assigns to without declaring them
 * @param callsDone whether it calls {@code node.done}
 * @param readsPayload false if it surely never looks at {@code msg.payload}
 */
public record Code(String text, Set<String> globals, boolean callsDone, boolean readsPayload) {
  /**
   * Reads an option.
   *
   * @throws OptionException for a syntax error
   */
  public static Code fromOption(Object option) {
    String text = Values.text(option);
    if (text.isBlank()) {
      return new Code("", Set.of(), false, false);
    }
    FunctionNode body = parse(text);
    Survey survey = new Survey(body);
    body.accept(survey);
    return survey.result(text);
  }

  private static FunctionNode parse(String text) {
    ScriptEnvironment dialect =
        ScriptEnvironment.builder()
            .ecmaScriptVersion(JSConfig.LatestECMAScriptVersion)
            .syntaxExtensions(false)
            .shebang(false)
            .allowBigInt(true)
            .annexB(true)
            .classFields(true)
            .privateFieldsIn(true)
            .build();
    // As in Node-RED, a statement comes first, so "use strict" has no effect.
    Source source = Source.sourceFor("function", ";" + text);
    try {
      return new Parser(dialect, source, new ErrorManager.ThrowErrorManager())
          .parseFunctionBody(false, true);
    } catch (ParserException e) {
      int offset = Math.max(0, Math.min(e.getPosition() - 1, text.stripTrailing().length() - 1));
      long line =
          text.substring(0, offset).chars().filter(character -> character == '\n').count() + 1;
      throw new OptionException(
          offset, "SyntaxError: " + e.getRawMessage() + " (line " + line + ")");
    } catch (StackOverflowError e) {
      throw new OptionException("The code is nested too deeply. Split it into functions.");
    }
  }

  public boolean isEmpty() {
    return text.isEmpty();
  }
}
