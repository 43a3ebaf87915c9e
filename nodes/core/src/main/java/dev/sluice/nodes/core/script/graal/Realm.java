package dev.sluice.nodes.core.script.graal;

import com.oracle.truffle.api.TruffleContext;
import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.js.lang.JavaScriptLanguage;
import com.oracle.truffle.js.runtime.Errors;
import com.oracle.truffle.js.runtime.GraalJSException;
import com.oracle.truffle.js.runtime.JSContext;
import com.oracle.truffle.js.runtime.JSRealm;
import com.oracle.truffle.js.runtime.JSRuntime;
import com.oracle.truffle.js.runtime.Strings;
import com.oracle.truffle.js.runtime.builtins.JSAbstractArray;
import com.oracle.truffle.js.runtime.builtins.JSArrayObject;
import com.oracle.truffle.js.runtime.builtins.JSFunction;
import com.oracle.truffle.js.runtime.builtins.JSFunctionObject;
import com.oracle.truffle.js.runtime.builtins.JSTypedArrayObject;
import com.oracle.truffle.js.runtime.objects.JSDynamicObject;
import com.oracle.truffle.js.runtime.objects.JSObject;
import com.oracle.truffle.js.runtime.objects.JSOrdinaryObject;
import com.oracle.truffle.js.runtime.objects.Undefined;
import dev.sluice.api.FlowException;
import dev.sluice.api.value.Json;
import dev.sluice.api.value.Values;
import java.io.OutputStream;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.HostAccess;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript world that reaches no Java class, file or process. Code runs only inside {@link
 * #enter}, on one thread at a time.
 */
public final class Realm implements AutoCloseable {
  public static final Object UNDEFINED = Undefined.instance;

  /** For a getter that Java code comes across while it reads a value. */
  private static final Duration VISIT_LIMIT = Duration.ofSeconds(30);

  /** How long that code waits for a script that is running. */
  private static final Duration VISIT_PATIENCE = Duration.ofSeconds(1);

  private static final String OUT_OF_MEMORY =
      "The script ran out of memory. Keep less at a time, or raise -Xmx in SLUICE_JAVA_OPTS.";

  private final Context polyglot;
  private final JSRealm realm;
  private final JSContext language;
  private final TruffleContext truffle;
  private final ReentrantLock inUse = new ReentrantLock();
  private final Watchdog watchdog;
  private final Rejections rejections = new Rejections();
  private final Inbound inbound;
  private final Outbound outbound;
  private final Object stringify;
  private volatile boolean closed;

  public Realm(ZoneId zone) {
    polyglot =
        Context.newBuilder("js")
            .allowHostAccess(HostAccess.NONE)
            .allowExperimentalOptions(true)
            .timeZone(zone)
            .logHandler(OutputStream.nullOutputStream())
            .option("engine.WarnInterpreterOnly", "false")
            .option("js.ecmascript-version", "staging")
            .option("js.v8-compat", "true")
            .option("js.stack-trace-api", "true")
            .option("js.allow-narrow-spaces-in-date-format", "false")
            .option("js.locale", "en-US")
            .option("js.text-encoding", "true")
            .option("js.console", "false")
            .option("js.print", "false")
            .option("js.load", "false")
            .option("js.graal-builtin", "false")
            .option("js.polyglot-builtin", "false")
            .option("js.java-package-globals", "false")
            .option("js.global-arguments", "false")
            .build();
    polyglot.initialize("js");
    realm = JavaScriptLanguage.getJSRealm(polyglot);
    language = realm.getContext();
    truffle = realm.getEnv().getContext();
    language.setPromiseRejectionTracker(realm.getAgent(), rejections);
    inbound = new Inbound(this, realm);
    outbound = new Outbound(this, zone);
    watchdog = new Watchdog(realm.getEnv());
    stringify = visit(() -> member(member(realm.getGlobalObject(), "JSON"), "stringify"));
  }

  /**
   * Does work that runs JavaScript.
   *
   * @param unwanted whether to stop it early. Another thread asks.
   * @throws Thrown if the JavaScript throws, or is stopped
   */
  public void enter(Duration limit, BooleanSupplier unwanted, Runnable work) {
    inUse.lock();
    try {
      runEntered(limit, unwanted, work);
    } finally {
      inUse.unlock();
    }
  }

  private void runEntered(Duration limit, BooleanSupplier unwanted, Runnable work) {
    Object outer = truffle.enter(null);
    watchdog.begin(limit, unwanted);
    try {
      work.run();
    } catch (GraalJSException e) {
      throw Thrown.of(e);
    } catch (AbstractTruffleException e) {
      throw watchdog.hasInterrupted() ? Thrown.stoppedAt(List.of()) : e;
    } catch (StackOverflowError e) {
      throw Thrown.of(Errors.createRangeErrorStackOverflow(e, null));
    } catch (OutOfMemoryError e) {
      // What the script held in its variables is free again by now.
      throw Thrown.of(Errors.createRangeError(OUT_OF_MEMORY));
    } catch (Watchdog.Stop e) {
      throw Thrown.stoppedAt(e.frames());
    } finally {
      watchdog.end();
      truffle.leave(null, outer);
    }
  }

  /** Runs JavaScript for a Java reader of a value, on whatever thread that is. */
  <T> T visit(Supplier<T> work) {
    if (inUse.isHeldByCurrentThread()) {
      return work.get();
    }
    lockForVisit();
    try {
      if (closed) {
        throw new FlowException(
            "Cannot run a getter or toJSON of a script's object, as its flow file has stopped. Store plain values.");
      }
      List<T> result = new ArrayList<>(1);
      runEntered(VISIT_LIMIT, () -> false, () -> result.add(work.get()));
      return result.get(0);
    } catch (Thrown e) {
      throw new FlowException("A getter or toJSON of a script's object failed: " + e.summary(), e);
    } finally {
      inUse.unlock();
    }
  }

  /** What {@code JSON.stringify} makes of a value, as a plain value. */
  @Nullable Object json(Object value) {
    Object text = visit(() -> call(stringify, UNDEFINED, value));
    return toJava(text) instanceof String json ? Json.parse(json) : toJava(text);
  }

  private void lockForVisit() {
    try {
      if (inUse.tryLock(VISIT_PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new FlowException(
        "Cannot run a getter or toJSON of a script's object, as its flow file is busy. Send plain values.");
  }

  /** Runs a script, and gives the value of its last expression. */
  public Object evaluate(String name, String code) {
    Source source = Source.newBuilder("js", code, name).cached(false).build();
    return language.getEvaluator().parseScript(language, source).run(realm);
  }

  public Object call(Object function, Object self, Object... arguments) {
    return function instanceof JSFunctionObject direct
        ? JSFunction.call(direct, self, arguments)
        : JSRuntime.call(function, self, arguments);
  }

  /** Runs what promises have made due. */
  public void runJobs() {
    language.processAllPendingPromiseJobs(realm);
  }

  /** The reasons of the promises that were rejected since the last call, with nobody to catch. */
  public List<Thrown> takeUnhandledRejections() {
    return rejections.take();
  }

  /** A function that scripts can call. A {@link FlowException} in it reaches them as an Error. */
  public Object function(String name, HostFunction function) {
    return HostCall.create(this, realm, name, function);
  }

  /** Says what makes a Uint8Array a Buffer. */
  public void setBufferPrototype(Object prototype) {
    inbound.setBufferPrototype((JSDynamicObject) prototype);
  }

  /** A value as scripts see it. One that is JavaScript's already stays as it is. */
  public Object toScript(@Nullable Object value) {
    return inbound.value(value);
  }

  /** A value as other nodes see it. Objects and arrays are live views, not copies. */
  public @Nullable Object toJava(Object value) {
    return outbound.value(value, null);
  }

  /** Whether a Java value is a view of one of this realm's objects or arrays. */
  public boolean owns(Object value) {
    return (value instanceof ObjectView object && object.in(this) != null)
        || (value instanceof ArrayView array && array.in(this) != null);
  }

  /** Whether a Java value is a Map or Set of a closed realm, of which scripts get a copy. */
  public static boolean isOrphan(Object value) {
    return value instanceof Handle handle && handle.isOrphan();
  }

  boolean isClosed() {
    return closed;
  }

  /** Adds an object's properties to a map. */
  public void export(Object object, Map<String, Object> target) {
    if (object instanceof JSOrdinaryObject ordinary) {
      new ObjectView(this, ordinary, null).forEach(target::put);
    } else if (toJava(object) instanceof Map<?, ?> properties) {
      Values.object(properties).forEach(target::put);
    }
  }

  /** A deep copy of a message, which shares {@code req} and {@code res} with it. */
  public Object cloneMessage(Object message) {
    return new Cloner(this).message(message);
  }

  /** A property of any value but null and undefined, for which it is undefined. */
  public Object member(Object owner, String name) {
    if (owner instanceof JSObject object) {
      return JSObject.get(object, Keys.of(name));
    }
    return isNullish(owner) ? UNDEFINED : member(JSRuntime.toObject(owner), name);
  }

  /** An array's elements, or else the value as the only one. */
  public static List<Object> elements(Object value) {
    if (!(value instanceof JSArrayObject array)) {
      return List.of(value);
    }
    List<Object> elements = new ArrayList<>();
    for (long i = 0; i < JSAbstractArray.arrayGetLength(array); i++) {
      elements.add(JSObject.get(array, i));
    }
    return elements;
  }

  public static boolean isNullish(Object value) {
    return JSRuntime.isNullOrUndefined(value);
  }

  public static boolean isTruthy(Object value) {
    return JSRuntime.toBoolean(value);
  }

  /** Whether {@code await} would wait for it, as for a library's own kind of promise. */
  public boolean isThenable(Object value) {
    return value instanceof JSObject object
        && JSRuntime.isCallable(JSObject.get(object, Strings.THEN));
  }

  /** Whether it is an object, and no array, buffer or function. */
  public static boolean canBeMessage(Object value) {
    return value instanceof JSObject
        && !(value instanceof JSArrayObject
            || value instanceof JSTypedArrayObject
            || value instanceof JSFunctionObject);
  }

  Inbound inbound() {
    return inbound;
  }

  Outbound outbound() {
    return outbound;
  }

  JSRealm graal() {
    return realm;
  }

  @Override
  public void close() {
    inUse.lock();
    try {
      closed = true;
      watchdog.close();
      polyglot.close();
    } finally {
      inUse.unlock();
    }
  }
}
