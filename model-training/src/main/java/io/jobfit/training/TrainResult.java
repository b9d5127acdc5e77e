package io.jobfit.training;

import io.jobfit.core.Problems;
import io.jobfit.mapreduce.learn.TrainedModel;
import java.util.List;

/**
 * What a training did.
 *
 * @param added the new versions: none if there is too little to learn from, or nothing new
 */
public record TrainResult(List<TrainedModel> added, Problems problems) {
  public long accepted() {
    return added.stream().filter(TrainedModel::accepted).count();
  }
}
