package dev.sluice.nodes.sql.partition;

import static dev.sluice.nodes.sql.Backend.POSTGRESQL;
import static dev.sluice.nodes.sql.partition.Copies.query;
import static dev.sluice.nodes.sql.partition.Copies.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.api.FlowException;
import dev.sluice.api.Message;
import dev.sluice.api.node.Outcome;
import dev.sluice.engine.orders.Dispatcher;
import dev.sluice.engine.orders.Order;
import dev.sluice.engine.orders.Orders;
import dev.sluice.engine.orders.Task;
import dev.sluice.engine.project.Project;
import dev.sluice.engine.run.Launch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A second engine on the same state stands for another machine, which has only the orders. */
class RangeOrdersTest {
  private static final String ALL = query("select * from t", "id", 4);
  private static final String WRITE = "write-table: {connection: target, table: copy}";

  @TempDir Path home;
  private Copies copies;
  private Project here;
  private Project there;
  private final List<Order> orders = new CopyOnWriteArrayList<>();

  @BeforeEach
  void open() {
    copies = new Copies(home, POSTGRESQL, POSTGRESQL).withRows(100);
    here = copies.project.open();
    there = copies.project.open();
  }

  @AfterEach
  void close() {
    here.close();
    there.close();
    copies.close();
  }

  private void dispatchWith(Function<Order, Task> performer) {
    here.provide(
        Dispatcher.class,
        new Dispatcher() {
          @Override
          public Task dispatch(Order order) {
            orders.add(order);
            return performer.apply(order);
          }

          @Override
          public boolean isCluster() {
            return true;
          }
        });
  }

  private Task elsewhere(Order order) {
    return there.service(Orders.class).dispatch(order);
  }

  private Launch start(Message first, String... steps) {
    copies.project.flow("copy", steps);
    return here.start(here.named("copy"), Map.of("who", "ada"), first);
  }

  private static Object resultOf(Launch launch) {
    Outcome outcome = launch.outcome().join();
    assertThat(outcome.error()).isNull();
    return outcome.result().payload();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachRangeHasTheRunsMessageAndValuesThatAreWorkedOutOnce(boolean isElsewhere) {
    if (isElsewhere) {
      dispatchWith(this::elsewhere);
    }
    Launch launch =
        start(
            Message.of(Map.of("last", 80L)).set("topic", "sales"),
            "session: {operation: put}",
            query("select id from t where id <= {{ message.last }}", "id", 4),
            "map: {keep: true, columns: {origin: '{{ msg.topic }}/{{ session.last }}/{{ param.who }}', run: '{{ metadata.execution.key }}'}}",
            WRITE);

    assertThat(resultOf(launch)).isEqualTo(Map.of("rows", 80L));
    assertThat(copies.inTarget("select origin, run, count(*) as n from copy group by origin, run"))
        .isEqualTo("[{'origin':'sales/80/ada','run':'%s','n':80}]", launch.id());
    assertThat(launch.progress().rowsByType()).containsEntry("query", 80L);
    assertThat(orders).hasSize(isElsewhere ? 4 : 0);
    assertThat(orders.toString()).doesNotContain("sales", "select", "who", "last");
  }

  @Test
  void anOrderThatIsPerformedTwiceAtOnceOrLateCopiesItsRowsOnce() {
    dispatchWith(
        order -> {
          Task first = elsewhere(order);
          Task second = elsewhere(order);
          return new Task(
              first.answer().thenCombine(second.answer(), RangeOrdersTest::same), () -> {});
        });
    assertThat(resultOf(start(new Message(), ALL, WRITE))).isEqualTo(Map.of("rows", 100L));

    assertThatThrownBy(() -> elsewhere(orders.get(0)).answer().join())
        .hasMessageContaining("no longer has the copy");
    assertThat(copies.copied()).isEqualTo("100/100");
  }

  private static Map<String, Object> same(Map<String, Object> one, Map<String, Object> other) {
    assertThat(one).isEqualTo(other).containsEntry("rows", 25L);
    return one;
  }

  @Test
  void anOrderOfAnEarlierRunIsVoid() {
    dispatchWith(order -> failing(new FlowException("Lost.")));
    assertThat(start(new Message(), ALL, WRITE).outcome().join().error())
        .hasMessageContaining("Lost.");
    List<Order> earlier = List.copyOf(orders);

    dispatchWith(
        order -> {
          assertThatThrownBy(() -> elsewhere(earlier.get(3)).answer().join())
              .hasMessageContaining("no longer has the copy");
          return elsewhere(order);
        });
    assertThat(resultOf(start(new Message(), ALL, WRITE))).isEqualTo(Map.of("rows", 100L));
    assertThat(copies.copied()).isEqualTo("100/100");
  }

  private static Task failing(FlowException error) {
    return new Task(CompletableFuture.failedFuture(error), () -> {});
  }

  @Test
  void aRangeThatMetAPassingFaultIsTriedOnceMore() {
    Set<Order> seen = ConcurrentHashMap.newKeySet();
    dispatchWith(
        order ->
            seen.add(order) ? failing(FlowException.passing("Deadlock.", null)) : elsewhere(order));
    assertThat(resultOf(start(new Message(), ALL, WRITE))).isEqualTo(Map.of("rows", 100L));

    dispatchWith(order -> failing(FlowException.passing("Down.", null)));
    assertThat(start(new Message(), ALL, WRITE).outcome().join().error())
        .hasMessageContaining("Down. That was in range 1")
        .matches(FlowException::isPassing);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopCancelsAllRanges(boolean isElsewhere) {
    if (isElsewhere) {
      dispatchWith(this::elsewhere);
    }
    copies.run(
        sql(
            "target",
            """
            create table copy (id integer, name text);
            create function hang() returns trigger language plpgsql as
              $$ begin perform pg_sleep(3600); return new; end $$;
            create trigger hang before insert on copy for each row when (new.id > 25)
              execute function hang()
            """));
    String hanging =
        "select count(*) as n from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()";
    Launch launch = start(new Message(), ALL, WRITE);
    await()
        .atMost(Duration.ofMinutes(2))
        .until(
            () -> copies.inTarget(hanging).matches(".*:[23]}]") && copies.copied().equals("25/25"));

    launch.cancel("Enough.");
    assertThat(launch.outcome().join().error()).hasMessageContaining("Enough.");
    assertThat(copies.inTarget(hanging)).isEqualTo("[{'n':0}]");

    copies.run(sql("target", "drop trigger hang on copy"));
    assertThat(resultOf(start(new Message(), ALL, WRITE))).isEqualTo(Map.of("rows", 100L));
    assertThat(copies.copied()).isEqualTo("100/100");
  }
}
