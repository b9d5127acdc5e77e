package io.jobfit.core.policy;

import io.jobfit.contract.FamilyKey;
import io.jobfit.contract.Globs;
import io.jobfit.core.BadInputException;
import io.jobfit.core.run.JobRun;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How users name a job, in {@code --job}, the policy, a grid and a query alike. */
public final class JobNames {
  public static final int MOST_SUGGESTIONS = 8;

  /** Each attempt of a Spark application is a run. YARN allows two by default. */
  private static final int MOST_ATTEMPTS = 9;

  private static final Pattern ID = Pattern.compile("(?:job|application)(_\\d+_\\d+)");

  /** One run, or the latest of a family. */
  public record JobIdentity(String jobId, String family, String unitKey, String name) {
    public static JobIdentity of(JobRun run) {
      return new JobIdentity(run.jobId(), run.family(), run.unitKey(), run.name());
    }
  }

  /** How a name fits a job, the closest first. */
  public enum MatchQuality {
    /** A job's or its application's id, a family's key, or a script's. */
    KEY,
    /** Its name with any date, its key without the hash, or a pattern for one of these. */
    NAME,
    PREFIX
  }

  /**
   * What a name may mean.
   *
   * @param key the job id, family or script that it stands for
   * @param group the same, but a run's family in place of its id
   */
  public record NameMatch(MatchQuality fit, String key, String group, String unitKey)
      implements Serializable {}

  private JobNames() {}

  /** What a stored key may be, if it was typed so. YARN shows any job by its application's id. */
  public static List<String> spellings(String typed) {
    Matcher id = ID.matcher(typed.strip());
    return id.matches()
        ? Stream.concat(
                Stream.of("job" + id.group(1), "application" + id.group(1)),
                IntStream.rangeClosed(1, MOST_ATTEMPTS)
                    .mapToObj(attempt -> "application" + id.group(1) + "_" + attempt))
            .toList()
        : List.of(typed.strip());
  }

  /** Reads one name, to try it on many jobs. */
  public static Function<JobIdentity, Optional<NameMatch>> matcher(String typed) {
    String text = typed.strip();
    List<String> ids = spellings(text);
    boolean isId = ID.matcher(text).matches();
    String readable = FamilyKey.readable(text);
    return job ->
        ids.contains(job.jobId())
            ? Optional.of(new NameMatch(MatchQuality.KEY, job.jobId(), job.family(), job.unitKey()))
            : isId ? Optional.empty() : byName(text, readable, job);
  }

  private static Optional<NameMatch> byName(String text, String readable, JobIdentity job) {
    return fit(text, readable, job.unitKey(), null)
        .map(fit -> new NameMatch(fit, job.unitKey(), job.unitKey(), job.unitKey()))
        .filter(script -> !job.unitKey().equals(job.family()))
        .or(
            () ->
                fit(text, readable, job.family(), job)
                    .map(fit -> new NameMatch(fit, job.family(), job.family(), job.unitKey())));
  }

  private static Optional<MatchQuality> fit(
      String text, String readable, String key, @Nullable JobIdentity job) {
    if (text.equals(key)) {
      return Optional.of(MatchQuality.KEY);
    }
    String stem = FamilyKey.withoutHash(key);
    List<String> names = job == null ? List.of(key) : List.of(key, stem, job.name(), job.jobId());
    boolean named =
        text.contains("*")
            ? names.stream().anyMatch(name -> Globs.match(List.of(text), name))
            : names.stream().anyMatch(text::equalsIgnoreCase) || readable.equals(stem);
    boolean begins =
        key.startsWith(text + "-") || (key.startsWith(text) && text.matches(".*-[0-9a-f]{4,9}"));
    return Optional.ofNullable(named ? MatchQuality.NAME : begins ? MatchQuality.PREFIX : null);
  }

  /** Those that fit most closely, each once and in order. */
  public static List<NameMatch> closest(Collection<NameMatch> all) {
    Optional<MatchQuality> best = all.stream().map(NameMatch::fit).min(Comparator.naturalOrder());
    return all.stream()
        .filter(meaning -> meaning.fit() == best.orElseThrow())
        .distinct()
        .sorted(Comparator.comparing(NameMatch::key))
        .toList();
  }

  public static List<NameMatch> among(String typed, Collection<JobIdentity> jobs) {
    return closest(jobs.stream().map(matcher(typed)).flatMap(Optional::stream).toList());
  }

  /**
   * The one key that a name stands for, given all that it fits most closely. An application's id
   * stands for its last attempt.
   *
   * @throws BadInputException if there are several
   */
  public static String only(String typed, List<NameMatch> meanings) {
    List<String> keys = meanings.stream().map(NameMatch::key).distinct().toList();
    if (keys.size() > 1 && !spellings(typed).containsAll(keys)) {
      throw new BadInputException(
          "Several families go by \"%s\". Name a job id, or a family such as %s."
              .formatted(
                  typed, keys.stream().limit(MOST_SUGGESTIONS).collect(Collectors.joining(", "))));
    }
    return Collections.max(keys);
  }
}
