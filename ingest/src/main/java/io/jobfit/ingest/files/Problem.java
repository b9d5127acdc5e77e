package io.jobfit.ingest.files;

import java.io.Serializable;

/** A file that was set aside, and why. The reason never quotes the file. */
public record Problem(String path, String reason) implements Serializable {}
