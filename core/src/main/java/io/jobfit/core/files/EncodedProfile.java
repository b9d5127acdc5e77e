package io.jobfit.core.files;

import io.jobfit.core.codec.Encoded;
import io.jobfit.core.run.RunKey;
import java.io.Serializable;

/** A job's profile, in its engine's encoding. */
public record EncodedProfile(RunKey run, Encoded profile) implements Serializable {}
