package dev.sluice.api.option;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;

/** Names a connection of the project. A constant name is checked when the flow loads. */
public record ConnectionName(Text name) {
  public String render(Message message, Scope scope) {
    return name.render(message, scope);
  }
}
