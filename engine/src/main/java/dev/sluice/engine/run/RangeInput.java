package dev.sluice.engine.run;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.Variables;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import dev.sluice.engine.credentials.CredentialStore;
import dev.sluice.engine.credentials.Vault;
import dev.sluice.engine.positions.RangeMarks;
import dev.sluice.engine.state.StoredValues;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that a range needs of the run that ordered it. It may be secret, so it is stored sealed. */
record RangeInput(
    List<?> terms,
    Map<String, Object> message,
    Map<String, Object> parameters,
    Map<String, Object> session,
    Map<String, Object> metadata) {

  /** The payload makes way for the rows, and only the run that got a request can answer it. */
  static RangeInput of(List<?> terms, Message message, Variables variables) {
    Map<String, Object> properties = new LinkedHashMap<>(message.properties());
    properties.remove(Message.PAYLOAD);
    properties.remove(Message.RESPONSE);
    return new RangeInput(
        terms, properties, variables.parameters(), variables.session().all(), variables.metadata());
  }

  /** The parameters, session fields and properties of the message that another has otherwise. */
  Stream<String> differencesFrom(RangeInput other) {
    return Stream.of(
            differences(parameters, other.parameters),
            differences(session, other.session),
            differences(message, other.message))
        .flatMap(names -> names);
  }

  private static Stream<String> differences(Map<String, Object> one, Map<String, Object> other) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .filter(name -> !Json.write(one.get(name)).equals(Json.write(other.get(name))));
  }

  String seal(Surroundings surroundings, RangeMarks marks) {
    String text;
    try {
      text = StoredValues.write(List.of(terms, message, parameters, session, metadata));
    } catch (FlowException e) {
      throw new FlowException(
          "Each range gets the message, which must therefore be plain data. Remove functions and the like from it before the query.",
          e);
    }
    return vault(surroundings).seal(text, marks.copy());
  }

  static RangeInput open(String sealed, Surroundings surroundings, RangeMarks marks) {
    String text;
    try {
      text = vault(surroundings).open(sealed, marks.copy());
    } catch (FlowException e) {
      throw new FlowException(
          "The plan of this copy was encrypted with another key. Give all processes the same \"credentialSecret\", or forget the plan with \"sluice state reset\".",
          e);
    }
    List<?> fields = Values.elements(StoredValues.read(text));
    return new RangeInput(
        (List<?>) fields.get(0),
        Values.object((Map<?, ?>) fields.get(1)),
        Values.object((Map<?, ?>) fields.get(2)),
        Values.object((Map<?, ?>) fields.get(3)),
        Values.object((Map<?, ?>) fields.get(4)));
  }

  private static Vault vault(Surroundings surroundings) {
    return surroundings.service(CredentialStore.class).vault();
  }
}
