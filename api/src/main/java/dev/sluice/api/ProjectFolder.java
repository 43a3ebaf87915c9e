package dev.sluice.api;

import java.nio.file.Path;

/** Where the project is, as a service. */
public record ProjectFolder(Path path) {}
