package dev.sluice.api.option;

/**
 * A path to a file of the project. If it is constant, the file must be there when the flow loads.
 */
public record ExistingFile(FilePath path) {}
