package io.jobfit.workloads;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PigWorkloadsIT {
  private static final double SCALE = 0.005;
  private static final int USER = 0;
  private static final int ACTION = 1;
  private static final int SECONDS = 2;
  private static final int TERM = 3;
  private static final int CENTS = 4;
  private static final int PAGE = 5;

  @TempDir Path folder;

  @Test
  void revenueAddsUpEachSearchTerm() throws Exception {
    LocalRun run = LocalRun.of(folder, "pig-revenue", SCALE);
    Map<String, String> expected = new HashMap<>();
    viewsBy(run, TERM)
        .forEach(
            (term, views) ->
                expected.put(
                    term,
                    "%d\t%d\t%d"
                        .formatted(
                            views.size(),
                            views.stream().mapToInt(view -> Integer.parseInt(view[CENTS])).sum(),
                            views.stream()
                                .mapToInt(view -> Integer.parseInt(view[SECONDS]))
                                .max()
                                .orElseThrow())));
    run.assertOutput("revenue", expected);
  }

  @Test
  void audienceJoinsLongStaysToTheirUsers() throws Exception {
    LocalRun run = LocalRun.of(folder, "pig-audience", SCALE);
    Map<String, String> users = new HashMap<>();
    run.input("users", "\t").forEach(user -> users.put(user[0], user[1] + "\t" + user[2]));
    run.assertOutput(
        "audience",
        run.input("views", "\t").stream()
            .filter(view -> Integer.parseInt(view[SECONDS]) >= 10)
            .map(view -> view[PAGE] + "\t" + users.get(view[USER]))
            .toList());
  }

  @Test
  void interestsCountEachUsersClicksAndDistinctTerms() throws Exception {
    LocalRun run = LocalRun.of(folder, "pig-interests", SCALE);
    Map<String, String> expected = new HashMap<>();
    viewsBy(run, USER)
        .forEach(
            (user, views) ->
                expected.put(
                    user,
                    "%d\t%d"
                        .formatted(
                            views.stream().filter(view -> view[ACTION].equals("click")).count(),
                            views.stream().map(view -> view[TERM]).distinct().count())));
    run.assertOutput("interests", expected);
  }

  private static Map<String, List<String[]>> viewsBy(LocalRun run, int field) throws IOException {
    return run.input("views", "\t").stream().collect(Collectors.groupingBy(view -> view[field]));
  }
}
