package dev.sluice.nodes.sql.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Finds the semicolons that end statements, as opposed to those in a routine's body. */
final class Splitter {
  private static final Set<String> ROUTINES = Set.of("trigger", "procedure", "function", "event");
  private static final Set<String> OTHER_OBJECTS = Set.of("table", "view", "index");

  /** What follows END when it closes something that is not counted. */
  private static final Set<String> UNCOUNTED = Set.of("if", "loop", "while", "repeat", "for");

  /** What stands before the END of a block, but not before a column of that name. */
  private static final Set<String> BEFORE_END = Set.of(";", "begin", "atomic");

  private final List<Token> code;
  private final Deque<String> blocks = new ArrayDeque<>();
  private int first;
  private int parentheses;
  private boolean namedObject;
  private boolean hasBody;

  private Splitter(List<Token> code) {
    this.code = code;
  }

  /** The tokens of each statement, without its semicolon. Those without code are left out. */
  static List<List<Token>> split(List<Token> tokens) {
    Splitter splitter = new Splitter(tokens.stream().filter(Token::isCode).toList());
    List<List<Token>> statements = new ArrayList<>();
    int start = 0;
    int codeIndex = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).isCode() && splitter.endsStatement(codeIndex++)) {
        statements.add(tokens.subList(start, i));
        start = i + 1;
      }
    }
    statements.add(tokens.subList(start, tokens.size()));
    statements.removeIf(statement -> statement.stream().noneMatch(Token::isCode));
    return statements;
  }

  private boolean endsStatement(int index) {
    String key = key(index);
    if (key.equals(";") && parentheses <= 0 && blocks.isEmpty()) {
      first = index + 1;
      parentheses = 0;
      namedObject = false;
      hasBody = false;
      return true;
    }
    if (key.equals("(") || key.equals(")")) {
      parentheses += key.equals("(") ? 1 : -1;
    } else if (parentheses == 0 && !key(index - 1).equals(".")) {
      noteBody(index, key);
      if (hasBody) {
        countBlocks(index, key);
      }
    }
    return false;
  }

  private void noteBody(int index, String key) {
    if (index == first) {
      hasBody = key.equals("begin") && !Effect.beginsTransaction(key(index + 1));
    } else if (!namedObject && key(first).equals("create")) {
      hasBody = ROUTINES.contains(key);
      namedObject = hasBody || OTHER_OBJECTS.contains(key);
    }
  }

  private void countBlocks(int index, String key) {
    if (key.equals("case") && !key(index - 1).equals("end")) {
      blocks.push(key);
    } else if (key.equals("begin") && opensBlock(index)) {
      blocks.push(key);
    } else if (key.equals("end") && !blocks.isEmpty() && closesBlock(index)) {
      blocks.pop();
    }
  }

  private boolean opensBlock(int index) {
    boolean beforeWord = index + 1 < code.size() && code.get(index + 1).kind() == Token.Kind.WORD;
    return beforeWord && !Set.of("from", "into", "as", "and", "or", "is").contains(key(index + 1));
  }

  private boolean closesBlock(int index) {
    boolean afterStatement = BEFORE_END.contains(key(index - 1));
    return afterStatement ? !UNCOUNTED.contains(key(index + 1)) : "case".equals(blocks.peek());
  }

  private String key(int index) {
    return index >= 0 && index < code.size() ? code.get(index).key() : "";
  }
}
