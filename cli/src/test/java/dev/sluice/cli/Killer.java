package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.BooleanValue;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Kills a Java process at a line of its code, through the debugger's interface. */
final class Killer implements AutoCloseable {

  private final ListeningConnector connector =
      Bootstrap.virtualMachineManager().listeningConnectors().stream()
          .filter(each -> each.transport().name().equals("dt_socket"))
          .findFirst()
          .orElseThrow();
  private final Map<String, Connector.Argument> arguments = connector.defaultArguments();
  private final String address;

  /** The entry of a method. */
  record Stage(String className, String method) {}

  Killer() throws IOException, IllegalConnectorArgumentsException {
    arguments.get("localAddress").setValue("127.0.0.1");
    arguments.get("timeout").setValue("60000");
    address = connector.startListening(arguments);
  }

  /** Has a JVM report to this killer as it starts. */
  String javaOption() {
    return "-agentlib:jdwp=transport=dt_socket,suspend=y,address=" + address;
  }

  /** Kills a command when it comes to a stage for the given time. False if it ends before. */
  static boolean killAt(Stage stage, int time, Shell shell, String... arguments) throws Exception {
    try (Killer killer = new Killer()) {
      Process process = shell.startWith(List.of(killer.javaOption()), arguments);
      int[] passed = {0};
      boolean reached = killer.pauseAt(stage, thread -> ++passed[0] == time).isPresent();
      if (reached) {
        process.destroyForcibly();
      }
      process.waitFor();
      return reached;
    }
  }

  /** Holds the process at a stage, in a run that has changed files. Gives what lets it go on. */
  Optional<Runnable> pauseWithFilesAt(Stage stage) throws Exception {
    return pauseAt(stage, Killer::hasChangedFiles);
  }

  private static boolean hasChangedFiles(ThreadReference thread) throws Exception {
    for (StackFrame frame : thread.frames()) {
      ObjectReference self = frame.thisObject();
      if (self != null && self.type().name().endsWith(".FileWork")) {
        Value changed = self.getValue(self.referenceType().fieldByName("changed"));
        return ((BooleanValue) changed).value();
      }
    }
    return false;
  }

  private interface Condition {
    boolean holdsIn(ThreadReference thread) throws Exception;
  }

  private Optional<Runnable> pauseAt(Stage stage, Condition condition) throws Exception {
    VirtualMachine machine = connector.accept(arguments);
    EventRequestManager requests = machine.eventRequestManager();
    ClassPrepareRequest loading = requests.createClassPrepareRequest();
    loading.addClassFilter(stage.className());
    loading.enable();
    while (true) {
      EventSet events = machine.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof ClassPrepareEvent loaded) {
          List<Method> methods = loaded.referenceType().methodsByName(stage.method());
          assertThat(methods).as("the methods of %s", stage).isNotEmpty();
          requests.createBreakpointRequest(methods.get(0).location()).enable();
        } else if (event instanceof BreakpointEvent hit && condition.holdsIn(hit.thread())) {
          return Optional.of(machine::dispose);
        } else if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
          events.resume();
          return Optional.empty();
        }
      }
      events.resume();
    }
  }

  @Override
  public void close() throws IOException, IllegalConnectorArgumentsException {
    connector.stopListening(arguments);
  }
}
