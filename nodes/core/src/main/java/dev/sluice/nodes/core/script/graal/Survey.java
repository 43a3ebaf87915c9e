package dev.sluice.nodes.core.script.graal;

import com.oracle.js.parser.TokenType;
import com.oracle.js.parser.ir.AccessNode;
import com.oracle.js.parser.ir.BinaryNode;
import com.oracle.js.parser.ir.CallNode;
import com.oracle.js.parser.ir.Expression;
import com.oracle.js.parser.ir.ForNode;
import com.oracle.js.parser.ir.FunctionNode;
import com.oracle.js.parser.ir.IdentNode;
import com.oracle.js.parser.ir.JoinPredecessorExpression;
import com.oracle.js.parser.ir.LexicalContext;
import com.oracle.js.parser.ir.LiteralNode;
import com.oracle.js.parser.ir.ObjectNode;
import com.oracle.js.parser.ir.ReturnNode;
import com.oracle.js.parser.ir.Scope;
import com.oracle.js.parser.ir.UnaryNode;
import com.oracle.js.parser.ir.visitor.NodeVisitor;
import dev.sluice.api.Message;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers the facts of {@link Code} from its syntax tree. */
final class Survey extends NodeVisitor<LexicalContext> {
  private static final String MESSAGE = "msg";

  private final FunctionNode body;
  private final Set<String> globals = new TreeSet<>();

  /** The mentions of {@code msg} that cannot lead to its payload. */
  private final Set<Expression> harmless = Collections.newSetFromMap(new IdentityHashMap<>());

  private boolean callsDone;
  private boolean readsPayload;

  Survey(FunctionNode body) {
    super(new LexicalContext());
    this.body = body;
  }

  Code result(String text) {
    return new Code(text, globals, callsDone, readsPayload);
  }

  @Override
  public boolean enterIdentNode(IdentNode name) {
    boolean reachesMessage =
        name.getName().equals(MESSAGE) || name.getName().equals("eval") || name.isArguments();
    readsPayload |= reachesMessage && !name.isPropertyName() && !harmless.contains(name);
    return true;
  }

  @Override
  public boolean enterAccessNode(AccessNode access) {
    if (!access.getProperty().equals(Message.PAYLOAD)) {
      harmless.add(access.getBase());
    }
    return true;
  }

  @Override
  public boolean enterReturnNode(ReturnNode statement) {
    if (body.equals(lc.getCurrentFunction()) && statement.getExpression() != null) {
      handedOn(statement.getExpression());
    }
    return true;
  }

  @Override
  public boolean enterCallNode(CallNode call) {
    if (call.getFunction() instanceof AccessNode method && isName(method.getBase(), "node")) {
      callsDone |= method.getProperty().equals("done");
      if (method.getProperty().equals("send")) {
        call.getArgs().forEach(this::handedOn);
      }
    }
    return true;
  }

  private void handedOn(Expression messages) {
    harmless.add(messages);
    if (messages instanceof LiteralNode.ArrayLiteralNode array) {
      array.getElementExpressions().stream().filter(Objects::nonNull).forEach(this::handedOn);
    }
  }

  @Override
  public boolean enterBinaryNode(BinaryNode operation) {
    if (operation.isAssignment()) {
      assigned(operation.getLhs());
    }
    if (operation.isTokenType(TokenType.ASSIGN)
        && operation.getLhs() instanceof AccessNode target) {
      harmless.add(target.getBase());
    }
    return true;
  }

  @Override
  public boolean enterForNode(ForNode loop) {
    if (loop.isForInOrOf()) {
      assigned(loop.getInit());
    }
    return true;
  }

  private void assigned(@Nullable Expression target) {
    if (target instanceof IdentNode name) {
      if (!name.isInternal() && !isDeclared(name.getName())) {
        globals.add(name.getName());
      }
    } else if (target instanceof AccessNode property) {
      if (isGlobalObject(property.getBase())) {
        globals.add(property.getProperty());
      }
    } else if (target instanceof LiteralNode.ArrayLiteralNode pattern) {
      pattern.getElementExpressions().forEach(this::assigned);
    } else if (target instanceof ObjectNode pattern) {
      pattern
          .getElements()
          .forEach(part -> assigned(part.isRest() ? part.getKey() : part.getValue()));
    } else if (target instanceof UnaryNode rest) {
      assigned(rest.getExpression());
    } else if (target instanceof JoinPredecessorExpression wrapper) {
      assigned(wrapper.getExpression());
    }
  }

  private boolean isDeclared(String name) {
    for (Scope scope = lc.getCurrentScope(); scope != null; scope = scope.getParent()) {
      if (scope.hasSymbol(name)) {
        return true;
      }
    }
    return false;
  }

  private boolean isGlobalObject(Expression owner) {
    return isName(owner, "globalThis")
        || (isName(owner, "this") && body.equals(lc.getCurrentNonArrowFunction()));
  }

  private static boolean isName(Expression expression, String name) {
    return expression instanceof IdentNode ident && ident.getName().equals(name);
  }
}
