package dev.sluice.server.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.api.value.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrowserLossesTest {

  private static List<Item> node(String value) {
    String flows = "[{'id':'a','type':'json-generator','json':" + value + "}]";
    return Item.listOf((List<?>) Json.parse(flows.replace('\'', '"')));
  }

  @Test
  void aKeyOfTenDigitsGoesBackToItsPlace() {
    List<Item> restored =
        BrowserLosses.undo(node("{'1700000000':2,'a':1}"), node("{'a':1,'1700000000':2}"));
    assertThat(Json.write(restored.get(0).fields().get("json")))
        .isEqualTo("{\"a\":1,\"1700000000\":2}");
  }
}
