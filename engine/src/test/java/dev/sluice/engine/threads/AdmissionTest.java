package dev.sluice.engine.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  private final Turn places = new Turn(2);
  private final List<String> started = new ArrayList<>();

  private Admission enter(String name) {
    Admission run = new Admission();
    run.enter(places, () -> started.add(name));
    return run;
  }

  @Test
  void runsBeyondThePlacesWaitInOrder() {
    Admission first = enter("a");
    Admission second = enter("b");
    enter("c");
    enter("d");
    assertThat(started).containsExactly("a", "b");
    second.leave();
    assertThat(started).containsExactly("a", "b", "c");
    first.leave();
    assertThat(started).containsExactly("a", "b", "c", "d");
  }

  @Test
  void aRunThatHoldsSomethingGoesAheadAndFreesNoPlace() {
    enter("a");
    enter("b");
    enter("c");
    Admission holder = new Admission();
    holder.enter(null, () -> started.add("holder"));
    holder.leave();
    assertThat(started).containsExactly("a", "b", "holder");
  }

  @Test
  void theParallelJobsOfARunWaitTogetherAndShareOnePlace() {
    Admission first = enter("a");
    enter("b");
    Admission loop = enter("loop 1");
    loop.enter(new Turn(), () -> started.add("loop 2"));
    enter("c");
    assertThat(started).containsExactly("a", "b");

    first.leave();
    loop.enter(places, () -> started.add("loop 3"));
    loop.leave();
    loop.leave();
    assertThat(started).containsExactly("a", "b", "loop 1", "loop 2", "loop 3");
    loop.leave();
    assertThat(started).endsWith("c");
  }
}
