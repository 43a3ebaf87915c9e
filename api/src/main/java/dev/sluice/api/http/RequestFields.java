package dev.sluice.api.http;

import java.util.Map;

/** {@code msg.req}: plain data, on which scripts also find Express's {@code get(header)}. */
public interface RequestFields extends Map<String, Object> {}
