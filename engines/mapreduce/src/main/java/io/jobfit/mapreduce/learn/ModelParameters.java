package io.jobfit.mapreduce.learn;

import java.io.Serializable;

/** What training found. */
public sealed interface ModelParameters extends Serializable
    permits Regression, FeatureChoice, RelativeModel {}
