package io.jobfit.core.findings;

import java.io.Serializable;

/**
 * A part of the time of a job, or of its mean task of one type.
 *
 * @param share of that whole
 */
public record PhaseTime(String whole, String name, double seconds, double share)
    implements Serializable {}
