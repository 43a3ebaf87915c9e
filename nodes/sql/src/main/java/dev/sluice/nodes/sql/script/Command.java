package dev.sluice.nodes.sql.script;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.jdbc.BoundSql;
import dev.sluice.jdbc.DatabaseException;
import dev.sluice.jdbc.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One statement of a {@link Script}. */
public final class Command {
  private final Script script;
  private final Effect effect;
  private final List<Token> tokens;
  private final Syntax syntax;
  private final List<Part> parts;
  private final boolean alone;
  private final int offset;
  private final int oddBlankOffset;
  private final int oddBlank;

  Command(Script script, List<Token> tokens, Syntax syntax, boolean alone) {
    this.script = script;
    this.alone = alone;
    List<Token> code = tokens.stream().filter(Token::isCode).toList();
    offset = code.get(0).offset();
    effect = Effect.of(code, syntax);
    this.tokens = tokens;
    this.syntax = syntax;
    parts = script.isMarked() ? List.of() : PartReader.read(tokens, syntax, effect);
    Token blank =
        tokens.stream()
            .filter(token -> token.kind() == Token.Kind.BLANK)
            .filter(token -> token.text().chars().anyMatch(Lexer::isOddBlank))
            .findFirst()
            .orElse(Token.NONE);
    oddBlank = blank.text().chars().filter(Lexer::isOddBlank).findFirst().orElse(0);
    oddBlankOffset = blank.offset() + blank.text().indexOf(oddBlank);
  }

  public Effect effect() {
    return effect;
  }

  /**
   * The statement of a {@linkplain Script#marked marked script}, cut at its marks.
   *
   * @throws OptionException if it has a parameter that is no mark
   */
  public MarkedSql cutAtMarks() {
    return MarkedSql.of(tokens, syntax);
  }

  /**
   * Like {@link #cutAtMarks}, with a further first mark after the last column. Empty unless the
   * select {@linkplain SelectShape#unionCut can be part of a union}.
   */
  public Optional<MarkedSql> cutForUnion() {
    return shape()
        .unionCut()
        .map(
            from -> {
              List<Token> marked = new ArrayList<>(tokens);
              marked.add(tokens.indexOf(from), new Token(Token.Kind.MARK, "", from.offset()));
              return MarkedSql.of(marked, syntax);
            });
  }

  public SelectShape shape() {
    return new SelectShape(tokens);
  }

  /** Works out the values and names. It may read rows, so ask for the connection afterwards. */
  public BoundSql bind(Message message, Scope scope, Session session) {
    BoundSql sql = new BoundSql();
    Part.Context context = new Part.Context(message, scope, session);
    parts.forEach(part -> part.addTo(sql, context));
    return sql;
  }

  /** The parameters, counted from 1 in the bound statement, that a call marks with {@code ?}. */
  public List<Integer> outParameters(Message message, Scope scope, Session session) {
    BoundSql sql = new BoundSql();
    Part.Context context = new Part.Context(message, scope, session);
    List<Integer> indexes = new ArrayList<>();
    for (Part part : parts) {
      part.addTo(sql, context);
      if (part instanceof Part.Out) {
        indexes.add(sql.values().size());
      }
    }
    return indexes;
  }

  /** The database's refusal, with what the text can add to it. */
  public DatabaseException explain(DatabaseException failure) {
    DatabaseException located =
        alone
            ? failure
            : failure.withHint(
                "The statement starts on line " + script.lineAt(offset) + " of the SQL.");
    if (oddBlank == 0 || failure.isPassing()) {
      return located;
    }
    return located.withHint(
        String.format(
            Locale.ROOT,
            "Line %d of the SQL has %s (U+%04X), as text from a web page does. Use plain spaces.",
            script.lineAt(oddBlankOffset),
            oddBlank == 0xa0 ? "a non-breaking space" : "an unusual space",
            oddBlank));
  }
}
