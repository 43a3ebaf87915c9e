package dev.sluice.expressions;

import dev.sluice.api.Scope;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function: its declaration, and the method that does its work. */
record Definition(Builtin declaration, Method method) {
  /** How one parameter takes its argument. */
  record Parameter(Class<?> type, boolean takesNull) {}

  String name() {
    return signature().substring(0, signature().indexOf('('));
  }

  String signature() {
    return declaration.signature();
  }

  boolean takesScope() {
    return method.getParameterCount() > 0 && method.getParameterTypes()[0] == Scope.class;
  }

  /** The parameters that users fill. The last stands for any number, if the method says so. */
  List<Parameter> parameters() {
    List<Parameter> parameters = new ArrayList<>();
    Class<?>[] types = method.getParameterTypes();
    AnnotatedType[] annotated = method.getAnnotatedParameterTypes();
    for (int i = takesScope() ? 1 : 0; i < types.length; i++) {
      Class<?> type = types[i].isArray() ? types[i].getComponentType() : types[i];
      AnnotatedType use =
          annotated[i] instanceof AnnotatedArrayType array
              ? array.getAnnotatedGenericComponentType()
              : annotated[i];
      parameters.add(new Parameter(type, use.isAnnotationPresent(Nullable.class)));
    }
    return parameters;
  }

  boolean accepts(int count) {
    int declared = method.getParameterCount() - (takesScope() ? 1 : 0);
    long optional = signature().chars().filter(character -> character == '?').count();
    if (count < declared - optional) {
      return false;
    }
    if (signature().endsWith(", ...)")) {
      // The repeated arguments come in pairs.
      return (count - (declared - 1)) % 2 == 0;
    }
    return method.isVarArgs() || count <= declared;
  }
}
