package dev.sluice.nodes.network.pages;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.OptionException;
import dev.sluice.api.value.Values;
import dev.sluice.expressions.Percent;
import dev.sluice.expressions.Template;

/** A URL with double braces. A value cannot lead to another path or add a parameter. */
final class Address {

  private final String source;
  private final Template template;

  private Address(String source) {
    this.source = source;
    template = Template.parse(source);
  }

  static Address fromOption(Object option) {
    if (!(option instanceof String text)) {
      throw new OptionException(
          "Expected a URL, but found "
              + Values.describe(option)
              + ". Put one that starts with {{ in quotes.");
    }
    return new Address(text);
  }

  String render(Message message, Scope scope) {
    StringBuilder url = new StringBuilder(template.literals().get(0));
    for (int i = 0; i < template.expressions().size(); i++) {
      Object value = template.expressions().get(i).evaluate(message, scope);
      String text = Values.text(value);
      boolean inPath = url.indexOf("?") < 0;
      if (value == null || (inPath && text.matches("\\.{0,2}"))) {
        throw new FlowException(
            "The URL needs a value for "
                + template.source(i)
                + ", which is "
                + Values.describe(value)
                + ".");
      }
      url.append(url.isEmpty() ? text : Percent.encode(text))
          .append(template.literals().get(i + 1));
    }
    return url.toString();
  }

  String source() {
    return source;
  }

  /** Without the login and the query, where keys are written. */
  String withoutSecrets() {
    return source.replaceFirst("(?s)\\?.*", "").replaceFirst("//[^/]*@", "//");
  }
}
