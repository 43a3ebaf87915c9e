package dev.sluice.expressions;

import dev.sluice.api.Message;
import dev.sluice.api.Scope;
import dev.sluice.api.option.FilePath;
import java.nio.file.Path;
import java.util.List;

/** A path with double braces. */
record PathTemplate(Template template) implements FilePath {
  @Override
  public Path resolve(Message message, Scope scope) {
    return scope.files().home().resolve(template.render(message, scope, null)).normalize();
  }

  @Override
  public List<Path> matches(Message message, Scope scope) {
    return List.of(resolve(message, scope));
  }
}
