package io.jobfit.core.cost;

import io.jobfit.contract.Globs;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Whom jobs belong to, and what people call them. */
public final class Teams implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final String UNASSIGNED = "unassigned";
  public static final Teams NONE = new Teams(List.of(), List.of());

  /** Names and patterns, as the file has them. */
  public record Team(String name, List<String> jobs, List<String> users, List<String> queues)
      implements Serializable {}

  /** What to call the jobs that a name or pattern fits. */
  public record Alias(String job, String alias) implements Serializable {}

  private final ArrayList<Team> teams;
  private final ArrayList<Alias> aliases;

  /** Every row of a table is looked up, so each list is compiled once. */
  private final ConcurrentHashMap<List<String>, Pattern> compiled = new ConcurrentHashMap<>();

  private final ConcurrentHashMap<String, String> byQueue = new ConcurrentHashMap<>();

  public Teams(List<Team> teams, List<Alias> aliases) {
    this.teams = new ArrayList<>(teams);
    this.aliases = new ArrayList<>(aliases);
  }

  public List<Team> all() {
    return Collections.unmodifiableList(teams);
  }

  public List<Alias> aliases() {
    return Collections.unmodifiableList(aliases);
  }

  /** The first team that names the job, or else its user, or else its queue. */
  public String teamOf(JobLabel job) {
    return first(team -> job.names().anyMatch(name -> matches(team.jobs(), name)))
        .or(() -> first(team -> matches(team.users(), job.user())))
        .orElseGet(
            () ->
                byQueue.computeIfAbsent(
                    job.queue(),
                    queue ->
                        first(team -> Globs.matchQueue(team.queues(), queue)).orElse(UNASSIGNED)));
  }

  public @Nullable String aliasOf(JobLabel job) {
    return aliases.stream()
        .filter(one -> job.names().anyMatch(name -> matches(List.of(one.job()), name)))
        .map(Alias::alias)
        .findFirst()
        .orElse(null);
  }

  private Optional<String> first(Predicate<Team> claims) {
    return teams.stream().filter(claims).map(Team::name).findFirst();
  }

  private boolean matches(List<String> globs, String name) {
    return !globs.isEmpty()
        && compiled.computeIfAbsent(globs, Teams::anyOf).matcher(name).matches();
  }

  private static Pattern anyOf(List<String> globs) {
    return Pattern.compile(
        globs.stream().map(glob -> Globs.regex(glob).pattern()).collect(Collectors.joining("|")),
        Pattern.DOTALL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
  }
}
