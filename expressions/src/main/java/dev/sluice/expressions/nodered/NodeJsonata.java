package dev.sluice.expressions.nodered;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.context.ContextLevel;
import dev.sluice.api.node.NodeContext;
import dev.sluice.api.value.Undefined;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.JsonataProgram;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSONata as Node-RED's nodes evaluate it, with {@code $flowContext}, {@code $globalContext},
 * {@code $env}, {@code $clone} and {@code $moment}. No result is undefined, not null.
 */
public final class NodeJsonata implements TypedValue {
  private static final Pattern NAMES_THE_MESSAGE = Pattern.compile("(?<![\\w'\".])msg(?![\\w'\"])");
  private static final Pattern REACHES_PAYLOAD =
      Pattern.compile("payload|\\$(?![\\w$.])|\\$eval|(?:^|[.(\\[,:])\\s*\\*|msg(?![\\w.])");

  private static final Map<String, NodeFunction> FUNCTIONS =
      Map.of(
          "flowContext",
          (arguments, node) -> stored(ContextLevel.FLOW, arguments, node),
          "globalContext",
          (arguments, node) -> stored(ContextLevel.GLOBAL, arguments, node),
          "moment",
          (arguments, node) -> Moment.of(arguments, node.clock()),
          "env",
          (arguments, node) -> Environment.variable(Values.text(at(arguments, 0)), node));

  private interface NodeFunction {
    @Nullable Object call(List<Object> arguments, NodeContext node);
  }

  private final JsonataProgram program;
  private final List<Map.Entry<String, NodeFunction>> functions;
  private final boolean namesTheMessage;
  private final boolean readsPayload;

  private NodeJsonata(String source) {
    program = JsonataProgram.compile(source);
    functions =
        FUNCTIONS.entrySet().stream().filter(each -> program.mentions(each.getKey())).toList();
    namesTheMessage = NAMES_THE_MESSAGE.matcher(source).find();
    readsPayload = REACHES_PAYLOAD.matcher(source).find();
  }

  /**
   * Compiles an expression.
   *
   * @throws OptionException if it is malformed
   */
  public static NodeJsonata compile(String source) {
    return new NodeJsonata(source);
  }

  public static NodeJsonata fromOption(Object option) {
    return compile(Values.text(option));
  }

  @Override
  public @Nullable Object evaluate(Message message, NodeContext node) {
    return evaluate(message.properties(), node, Map.of());
  }

  /**
   * Evaluates it over any value, with variables such as {@code I}, named without their {@code $}.
   */
  public @Nullable Object evaluate(
      @Nullable Object input, NodeContext node, Map<String, ?> variables) {
    JsonataProgram.Evaluation evaluation = program.begin(node.clock());
    for (Map.Entry<String, NodeFunction> function : functions) {
      evaluation.define(function.getKey(), arguments -> function.getValue().call(arguments, node));
    }
    variables.forEach(evaluation::bind);
    // Early flows wrote msg.payload for payload.
    return evaluation.run(namesTheMessage ? Collections.singletonMap("msg", input) : input);
  }

  @Override
  public boolean readsPayload() {
    return readsPayload;
  }

  private static @Nullable Object stored(
      ContextLevel level, List<Object> arguments, NodeContext node) {
    if (!(at(arguments, 0) instanceof String key)) {
      throw new FlowException("JSONata: a context key must be text.");
    }
    return ContextPath.of(level, key, at(arguments, 1) instanceof String store ? store : null)
        .get(node);
  }

  static @Nullable Object at(List<Object> arguments, int index) {
    return index < arguments.size() ? arguments.get(index) : Undefined.VALUE;
  }
}
