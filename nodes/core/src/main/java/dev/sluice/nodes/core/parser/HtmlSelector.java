package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.select.Evaluator;
import org.jsoup.select.Selector;

/** A CSS selector with jQuery's positions, which count among the matches so far. */
final class HtmlSelector {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\.|"
              + JsoupDialect.QUOTED
              + "|:(?<end>first|last|even|odd)(?![-\\w])|:(?<relation>eq|nth|lt|gt)\\(\\s*(?<index>-?\\d{1,9})\\s*\\)|[()\\[\\],]");

  /**
   * One of the selectors between commas: a search, then steps that narrow or extend its matches.
   */
  private record Chain(Evaluator search, List<UnaryOperator<List<Element>>> steps) {
    List<Element> select(Document document) {
      List<Element> matches = new ArrayList<>(document.select(search));
      matches.remove(document);
      for (UnaryOperator<List<Element>> step : steps) {
        matches = step.apply(matches);
      }
      return matches;
    }
  }

  private final String css;
  private final List<Chain> chains = new ArrayList<>();
  private boolean startsChain = true;

  private HtmlSelector(String css) {
    this.css = css;
  }

  /** A blank selector finds nothing. */
  static HtmlSelector compile(String css) {
    HtmlSelector selector = new HtmlSelector(css);
    try {
      if (!css.isBlank()) {
        selector.parse();
      }
    } catch (Selector.SelectorParseException | IllegalArgumentException e) {
      throw new FlowException(
          Values.describe(css) + " is not a CSS selector. Write one such as \"ul.prices > li\".",
          e);
    }
    return selector;
  }

  private void parse() {
    int start = 0;
    int nesting = 0;
    for (Matcher token = TOKEN.matcher(css); token.find(); ) {
      char first = token.group().charAt(0);
      if (first == '(' || first == '[') {
        nesting++;
      } else if (first == ')' || first == ']') {
        nesting--;
      } else if (nesting == 0 && (first == ',' || first == ':')) {
        addCss(css.substring(start, token.start()), first == ':');
        start = token.end();
        startsChain = first == ',';
        if (first == ':') {
          addStep(position(token));
        }
      }
    }
    addCss(css.substring(start), false);
  }

  private void addCss(String part, boolean beforePosition) {
    boolean lacksSubject =
        part.isEmpty() ? startsChain : " >+~".indexOf(part.charAt(part.length() - 1)) >= 0;
    String query = JsoupDialect.of(beforePosition && lacksSubject ? part + "*" : part);
    if (startsChain) {
      chains.add(new Chain(Selector.evaluatorOf(query), new ArrayList<>()));
    } else if (!query.isBlank()) {
      Evaluator relative = Selector.evaluatorOf(":root" + query);
      boolean sideways = query.strip().startsWith("+") || query.strip().startsWith("~");
      addStep(matches -> continueFrom(matches, relative, sideways));
    }
  }

  private void addStep(UnaryOperator<List<Element>> step) {
    chains.get(chains.size() - 1).steps().add(step);
  }

  private static List<Element> continueFrom(
      List<Element> matches, Evaluator relative, boolean sideways) {
    Set<Element> found = new LinkedHashSet<>();
    for (Element match : matches) {
      if (sideways) {
        match.nextElementSiblings().stream()
            .flatMap(Element::stream)
            .filter(candidate -> relative.matches(match, candidate))
            .forEach(found::add);
      } else {
        found.addAll(match.select(relative));
      }
    }
    return List.copyOf(found);
  }

  private static UnaryOperator<List<Element>> position(Matcher token) {
    String name = token.group("end") == null ? token.group("relation") : token.group("end");
    int given = token.group("index") == null ? 0 : Integer.parseInt(token.group("index"));
    return matches -> {
      int index = given < 0 ? matches.size() + given : given;
      return IntStream.range(0, matches.size())
          .filter(
              i ->
                  switch (name) {
                    case "last" -> i == matches.size() - 1;
                    case "even" -> i % 2 == 0;
                    case "odd" -> i % 2 == 1;
                    case "lt" -> i < index;
                    case "gt" -> i > index;
                    default -> i == index;
                  })
          .mapToObj(matches::get)
          .toList();
    };
  }

  /** The matches, in the document's order. */
  List<Element> select(Document document) {
    if (chains.size() == 1) {
      return chains.get(0).select(document);
    }
    Set<Element> found = new HashSet<>();
    chains.forEach(chain -> found.addAll(chain.select(document)));
    return document.stream().filter(found::contains).toList();
  }
}
