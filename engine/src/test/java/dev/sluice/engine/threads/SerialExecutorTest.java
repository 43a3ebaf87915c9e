package dev.sluice.engine.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SerialExecutorTest {
  private final ExecutorService workers = Executors.newCachedThreadPool();
  private final SerialExecutor executor = new SerialExecutor(workers);

  @AfterEach
  void stop() {
    workers.shutdownNow();
  }

  @Test
  void tasksAndTheEndsOfJobsNeverOverlapAndNoneIsLost() throws InterruptedException {
    int chains = 8;
    int[] unguardedCount = {0};
    CountDownLatch done = new CountDownLatch(chains);
    for (int i = 0; i < chains; i++) {
      workers.execute(() -> executor.execute(() -> alternate(5000, unguardedCount, done)));
    }
    assertThat(done.await(1, TimeUnit.MINUTES)).isTrue();
    assertThat(unguardedCount[0]).isEqualTo(chains * 5000);
  }

  private void alternate(int left, int[] count, CountDownLatch done) {
    if (left == 0) {
      done.countDown();
      return;
    }
    count[0]++;
    Runnable next = () -> alternate(left - 1, count, done);
    if (left % 2 == 0) {
      executor.execute(next);
    } else {
      executor.offload(() -> next);
    }
  }

  @Test
  void callsBackAndForthStayOnOneThreadAndKeepTheStackFlat() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CompletableFuture<Set<Thread>> used = new CompletableFuture<>();
    SerialExecutor called = new SerialExecutor(workers);
    executor.execute(() -> rally(100_000, executor, called, threads, used));
    assertThat(used)
        .succeedsWithin(Duration.ofMinutes(1))
        .satisfies(all -> assertThat(all).hasSize(1));
  }

  private static void rally(
      int left,
      SerialExecutor here,
      SerialExecutor there,
      Set<Thread> threads,
      CompletableFuture<Set<Thread>> used) {
    threads.add(Thread.currentThread());
    if (left == 0) {
      used.complete(threads);
    } else {
      there.executeFrom(here, () -> rally(left - 1, there, here, threads, used));
    }
  }

  @Test
  void aSenderWithMoreToDoHoldsUpNoCall() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    CompletableFuture<String> result = new CompletableFuture<>();
    SerialExecutor called = new SerialExecutor(workers);
    executor.execute(
        () -> {
          called.executeFrom(executor, () -> answer.complete("answered"));
          executor.execute(() -> result.complete(answer.join()));
        });
    assertThat(result).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("answered");
  }

  @Test
  void aSendersLongTaskHoldsUpNoOtherWork() {
    CompletableFuture<String> sent = new CompletableFuture<>();
    CompletableFuture<String> gate = new CompletableFuture<>();
    CompletableFuture<String> result = new CompletableFuture<>();
    SerialExecutor called = new SerialExecutor(workers);
    executor.execute(
        () -> {
          called.executeFrom(executor, () -> {});
          sent.complete("");
          result.complete(gate.join());
        });
    sent.join();
    called.execute(() -> gate.complete("through"));
    assertThat(result).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("through");
  }

  @Test
  void aBlockedJobHoldsUpNoTask() {
    CompletableFuture<String> gate = new CompletableFuture<>();
    CompletableFuture<String> inJob = new CompletableFuture<>();
    CompletableFuture<String> result = new CompletableFuture<>();
    executor.execute(
        () ->
            executor.offload(
                () -> {
                  inJob.complete("");
                  String word = gate.join();
                  return () -> result.complete(word);
                }));
    inJob.join();
    executor.execute(() -> gate.complete("through"));
    assertThat(result).succeedsWithin(Duration.ofMinutes(1)).isEqualTo("through");
  }
}
