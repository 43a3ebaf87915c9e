package dev.sluice.engine.threads;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs one flow file's tasks one at a time, in the order given. It owns no thread: it borrows a
 * worker while it has tasks.
 *
 * <p>A loop of blocking steps would cross threads twice a step. So a thread that runs out of tasks
 * does the blocking job that the last one started, and then goes on with the tasks that the job
 * causes. In the same way it follows a call into another flow file, and back.
 */
public final class SerialExecutor {
  private final Executor workers;
  private final Queue<Runnable> fromOtherThreads = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean claimed = new AtomicBoolean();

  // Only the thread that holds the claim changes these.
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private @Nullable Stint heldBack;
  private @Nullable Thread thread;

  /** Blocking work. It does not throw, and returns the task that follows it. */
  public interface Job {
    Runnable run();
  }

  /** A stretch of a worker's time. It returns the next, so that the stack does not grow. */
  private interface Stint {
    @Nullable Stint run();
  }

  public SerialExecutor(Executor workers) {
    this.workers = workers;
  }

  /** Queues a task, which must not throw. Any thread may call this. */
  public void execute(Runnable task) {
    if (isCurrent()) {
      tasks.add(task);
      return;
    }
    fromOtherThreads.add(task);
    if (claim()) {
      handOver(this::drain);
    }
  }

  /**
   * Like {@link #execute}, on the sender's thread if that has nothing else to do. So the sender's
   * task must not wait for this one.
   */
  public void executeFrom(SerialExecutor sender, Runnable task) {
    if (isCurrent() || !sender.isCurrent()) {
      execute(task);
      return;
    }
    fromOtherThreads.add(task);
    // Not claimed yet, or the rest of the sender's task would hold up all other work here.
    if (!claimed.get()) {
      sender.start(this::drainIfIdle);
    }
  }

  /** Starts blocking work. Any thread may call this. */
  public void offload(Job job) {
    start(
        () -> {
          fromOtherThreads.add(job.run());
          return drainIfIdle();
        });
  }

  private boolean claim() {
    return claimed.compareAndSet(false, true);
  }

  private @Nullable Stint drainIfIdle() {
    return claim() ? drain() : null;
  }

  private void start(Stint stint) {
    if (isCurrent() && heldBack == null) {
      heldBack = stint;
    } else {
      handOver(stint);
    }
  }

  private void handOver(Stint stint) {
    workers.execute(() -> work(stint));
  }

  // A stale read cannot give a false match, as a thread always sees its own last write.
  public boolean isCurrent() {
    return thread == Thread.currentThread();
  }

  private static void work(Stint first) {
    Stint stint = first;
    while (stint != null) {
      stint = stint.run();
    }
  }

  /** Runs tasks until there are none and gives up the claim. Returns what was held back. */
  private @Nullable Stint drain() {
    while (true) {
      thread = Thread.currentThread();
      for (Runnable task = nextTask(); task != null; task = nextTask()) {
        if (heldBack != null) {
          handOver(heldBack);
          heldBack = null;
        }
        task.run();
      }
      Stint next = heldBack;
      heldBack = null;
      thread = null;
      claimed.set(false);
      if (fromOtherThreads.isEmpty() || !claim()) {
        return next;
      }
      heldBack = next;
    }
  }

  private @Nullable Runnable nextTask() {
    Runnable arrived = fromOtherThreads.poll();
    if (arrived != null) {
      tasks.add(arrived);
    }
    return tasks.poll();
  }
}
