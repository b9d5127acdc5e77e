package io.jobfit.cli;

import io.jobfit.core.cluster.Cluster;
import io.jobfit.core.cluster.Site;
import io.jobfit.core.run.Run;
import io.jobfit.core.text.Quantity;
import io.jobfit.core.whatif.Forecaster;
import io.jobfit.core.whatif.Question;
import java.util.ArrayList;
import java.util.List;

/**
 * The run that a question starts from, and what else is in sight.
 *
 * @param runs the runs of its script or family, with itself
 */
record Sighting(Run baseline, List<Run> runs, Site site) {

  Forecaster forecaster() {
    return new Forecaster(baseline, runs, site);
  }

  boolean clusterInferred() {
    return site.spec().nodes() == null;
  }

  /** What the reader of an answer should know about its footing. */
  List<String> notes(Forecaster job, Question question) {
    List<String> notes = new ArrayList<>();
    Cluster cluster = job.baseline().cluster();
    if (clusterInferred()) {
      notes.add(
          "The cluster is inferred from the history: %s. Give --cluster if that is wrong."
              .formatted(cluster.describe()));
    }
    if (!job.cluster(question).equals(cluster)) {
      notes.add("Asked for " + job.cluster(question).describe() + ", as fast per core as these.");
    }
    if (job.baseline().clusterShare() < 1) {
      notes.add(
          "The run was held to %s of the cluster, and the answer keeps that share."
              .formatted(Quantity.percent(job.baseline().clusterShare())));
    }
    if (baseline.conf() == null) {
      notes.add("The run has no configuration, so Hadoop's defaults are assumed.");
    }
    return notes;
  }
}
