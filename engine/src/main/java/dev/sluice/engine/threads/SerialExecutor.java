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
 * causes.
 */
public final class SerialExecutor {
  private final Executor workers;
  private final Queue<Runnable> fromOtherThreads = new ConcurrentLinkedQueue<>();
  private final AtomicBoolean claimed = new AtomicBoolean();

  // Only the thread that holds the claim changes these.
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private @Nullable Job heldBack;
  private @Nullable Thread thread;

  /** Blocking work. It does not throw, and returns the task that follows it. */
  public interface Job {
    Runnable run();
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
    if (claimed.compareAndSet(false, true)) {
      workers.execute(() -> work(drain()));
    }
  }

  /** Starts blocking work. Any thread may call this. */
  public void offload(Job job) {
    if (isCurrent() && heldBack == null) {
      heldBack = job;
    } else {
      handOver(job);
    }
  }

  private void handOver(Job job) {
    workers.execute(() -> work(job));
  }

  // A stale read cannot give a false match, as a thread always sees its own last write.
  public boolean isCurrent() {
    return thread == Thread.currentThread();
  }

  private void work(@Nullable Job first) {
    Job job = first;
    while (job != null) {
      fromOtherThreads.add(job.run());
      job = claimed.compareAndSet(false, true) ? drain() : null;
    }
  }

  /**
   * Runs tasks until there are none and gives up the claim. Returns a job that is still to be done.
   */
  private @Nullable Job drain() {
    while (true) {
      thread = Thread.currentThread();
      for (Runnable task = nextTask(); task != null; task = nextTask()) {
        if (heldBack != null) {
          handOver(heldBack);
          heldBack = null;
        }
        task.run();
      }
      Job job = heldBack;
      heldBack = null;
      thread = null;
      claimed.set(false);
      if (fromOtherThreads.isEmpty() || !claimed.compareAndSet(false, true)) {
        return job;
      }
      heldBack = job;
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
