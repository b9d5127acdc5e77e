package io.jobfit.mapreduce.learn;

import java.io.Serializable;

/** Some features, and the answer that a model should give for them. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Example(double[] features, double label) implements Serializable {}
