package dev.sluice.engine.orders;

import dev.sluice.api.FlowException;
import dev.sluice.engine.log.Errors;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * An {@link Order} that is being performed. Any thread may call it.
 *
 * @param answer plain values that JSON can hold, or a {@link FlowException}
 * @param stop asks it to end early. The answer follows once it has.
 */
public record Task(CompletableFuture<Map<String, Object>> answer, Runnable stop) {
  /** One for which nothing was left to do. */
  public static Task done() {
    return new Task(CompletableFuture.completedFuture(Map.of()), () -> {});
  }

  public static Task failed(FlowException reason) {
    return new Task(CompletableFuture.failedFuture(reason), () -> {});
  }

  /** Why an answer has failed. */
  public static FlowException reasonOf(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof FlowException known
        ? known
        : new FlowException(Errors.describe(failure), failure);
  }
}
