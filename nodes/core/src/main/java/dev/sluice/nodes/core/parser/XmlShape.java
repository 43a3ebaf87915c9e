package dev.sluice.nodes.core.parser;

import dev.sluice.api.FlowException;
import dev.sluice.api.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How elements become objects. The names are those of xml2js's options. */
record XmlShape(
    String attrkey,
    String charkey,
    String childkey,
    boolean strict,
    boolean trim,
    boolean normalize,
    boolean normalizeTags,
    boolean explicitArray,
    boolean explicitCharkey,
    boolean explicitRoot,
    boolean ignoreAttrs,
    boolean mergeAttrs,
    boolean xmlns,
    Children children,
    boolean charsAsChildren,
    boolean includeWhiteChars,
    @Nullable Object emptyTag) {

  /** Where an element keeps its children. */
  enum Children {
    /** Under their names. */
    DIRECT,
    /** Under their names, in an object under the child key. */
    GROUPED,
    /** Under their names, and also as a list under the child key. */
    ORDERED
  }

  private static final List<String> FUNCTIONS =
      List.of(
          "validator",
          "tagNameProcessors",
          "attrNameProcessors",
          "valueProcessors",
          "attrValueProcessors");

  static XmlShape of(XmlOptions options) {
    for (String name : FUNCTIONS) {
      if (!Values.elements(options.given().get(name)).isEmpty()) {
        throw new FlowException(
            "msg.options."
                + name
                + " needs functions, which a message cannot carry. Change the result in a function node instead.");
      }
    }
    return new XmlShape(
        options.attributesKey(),
        options.textKey(),
        options.text("childkey", "$$"),
        options.isOnUnlessGiven("strict"),
        options.isOn("trim"),
        options.isOn("normalize"),
        options.isOn("normalizeTags"),
        options.isOnUnlessGiven("explicitArray"),
        options.isOn("explicitCharkey"),
        options.isOnUnlessGiven("explicitRoot"),
        options.isOn("ignoreAttrs"),
        options.isOn("mergeAttrs"),
        options.isOn("xmlns"),
        children(options),
        options.isOn("charsAsChildren"),
        options.isOn("includeWhiteChars"),
        options.given().getOrDefault("emptyTag", ""));
  }

  private static Children children(XmlOptions options) {
    if (!options.isOn("explicitChildren") || options.isOn("mergeAttrs")) {
      return Children.DIRECT;
    }
    return options.isOn("preserveChildrenOrder") ? Children.ORDERED : Children.GROUPED;
  }
}
