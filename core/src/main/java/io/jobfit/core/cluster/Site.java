package io.jobfit.core.cluster;

import java.io.Serializable;

/** All that is known of the cluster that some runs ran on. */
public record Site(ClusterSpec spec, ClusterEvidence evidence) implements Serializable {}
