package io.jobfit.publish.table;

import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.outcome.Outcome;
import io.jobfit.publish.PublishStep;
import io.jobfit.publish.table.OutcomeTables.Version;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * How tonight's advice differs from what was last published, and what the applied advice saves.
 *
 * @param first a few items, by user and queue
 * @param states how many versions that stand, or were withdrawn, are in each state
 */
public record AdviceChanges(
    Map<Kind, Long> counts,
    List<Item> first,
    Map<Outcome.OutcomeState, Long> states,
    double gbHoursSaved) {
  private static final int SHOWN = 20;

  /** What happened to a job's advice. */
  public enum Kind {
    NEW,
    CHANGED,
    WITHDRAWN,
    /** It is no longer needed or allowed, and did no harm. */
    DROPPED
  }

  /** One line of the news. The advice is tonight's, or for the last two kinds the one that went. */
  public record Item(
      Kind kind,
      Recommendation advice,
      @Nullable String version,
      @Nullable String previousVersion,
      String reason)
      implements Serializable {
    String key() {
      return String.join(
          "\0", advice.user(), advice.queue(), advice.cluster(), advice.unitKey(), kind.name());
    }
  }

  /** What one subject has: the advice last published, tonight's answer, and all its versions. */
  public static Iterator<Item> items(
      Optional<Recommendation> published,
      Optional<Recommendation> answer,
      Iterable<Version> versions) {
    Optional<Recommendation> now = answer.filter(advice -> !advice.changes().isEmpty());
    String was = published.map(Recommendation::version).orElse(null);
    String is = now.map(Recommendation::version).orElse(null);
    List<Item> items = new ArrayList<>();
    for (Version one : versions) {
      if (one.advice().version().equals(was)
          && one.outcome().state() == Outcome.OutcomeState.WITHDRAWN) {
        items.add(new Item(Kind.WITHDRAWN, one.advice(), null, was, one.outcome().reason()));
      }
    }
    if (now.isPresent() && !Objects.equals(was, is)) {
      items.add(
          new Item(was == null ? Kind.NEW : Kind.CHANGED, now.get(), is, was, now.get().summary()));
    } else if (now.isEmpty() && published.isPresent() && items.isEmpty()) {
      items.add(
          new Item(
              Kind.DROPPED,
              published.get(),
              null,
              was,
              answer.map(Recommendation::summary).orElse("The job has no answer tonight.")));
    }
    return items.iterator();
  }

  public static AdviceChanges of(JavaRDD<Item> items, JavaRDD<Version> versions) {
    return new AdviceChanges(
        PublishStep.tally(items.map(Item::kind)),
        items.takeOrdered(
            SHOWN, (Comparator<Item> & Serializable) (a, b) -> a.key().compareTo(b.key())),
        PublishStep.tally(
            versions
                .filter(
                    one ->
                        one.current()
                            || one.advice().isSiteDefault()
                            || one.outcome().state() == Outcome.OutcomeState.WITHDRAWN)
                .map(one -> one.outcome().state())),
        versions.map(one -> one.outcome().gbHoursSaved()).fold(0.0, Double::sum));
  }
}
