package io.jobfit.publish;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Verdict;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.findings.Diagnosis;
import io.jobfit.publish.folder.Pruning;
import io.jobfit.publish.table.AdviceChanges;
import io.jobfit.publish.table.Ranking;
import io.jobfit.store.row.Manifest;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * What was published, and the few answers most worth showing.
 *
 * @param output the new folder
 * @param best the subjects to change, best first
 * @param withheld the subjects with a gain that safety forbids, largest first
 * @param noBaseline the subjects that have no successful run to start from
 * @param unadvised the costliest findings of jobs that are left alone
 * @param pruning null if all folders are kept
 */
public record PublishResult(
    String output,
    Manifest manifest,
    SiteChanges site,
    AdviceChanges adviceChanges,
    Top best,
    Top withheld,
    Top noBaseline,
    List<FoundFault> unadvised,
    @Nullable Pruning pruning) {

  private static final int SHOWN = 10;

  /** The first few of so many. */
  public record Top(List<Recommendation> shown, long total) {
    static Top of(JavaRDD<Recommendation> answers, Comparator<Recommendation> ranking) {
      return new Top(List.copyOf(answers.takeOrdered(SHOWN, ranking)), answers.count());
    }
  }

  static PublishResult of(
      String output,
      Manifest manifest,
      SiteChanges site,
      AdviceChanges adviceChanges,
      JavaRDD<Recommendation> advice,
      JavaRDD<Diagnosis> diagnoses,
      Accounts accounts) {
    return new PublishResult(
        output,
        manifest,
        site,
        adviceChanges,
        Top.of(advice.filter(one -> one.verdict() == Verdict.CHANGE), Ranking.SAVING.at(accounts)),
        Top.of(advice.filter(one -> !one.withheld().isEmpty()), Ranking.WITHHELD.at(accounts)),
        Top.of(
            advice.filter(one -> one.verdict() == Verdict.NO_BASELINE),
            Ranking.SAVING.at(accounts)),
        FoundFault.costliest(advice, diagnoses, accounts),
        null);
  }

  PublishResult with(Pruning done) {
    return new PublishResult(
        output, manifest, site, adviceChanges, best, withheld, noBaseline, unadvised, done);
  }
}
