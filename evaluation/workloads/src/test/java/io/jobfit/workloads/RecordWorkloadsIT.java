package io.jobfit.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordWorkloadsIT {
  @TempDir Path folder;

  @Test
  void sortOrdersRecordsAcrossItsOutputFiles() throws Exception {
    LocalRun run = LocalRun.of(folder, "sort", 0.005, "-Dmapreduce.job.reduces=3");
    assertThat(run.output("sort"))
        .isEqualTo(run.input("records", "\n").stream().map(line -> line[0]).sorted().toList());
  }

  @Test
  void joinGivesEachLineItemItsOrder() throws Exception {
    LocalRun run = LocalRun.of(folder, "join", 0.005);
    Map<String, String> orders = new HashMap<>();
    run.input("orders", "\\|").forEach(order -> orders.put(order[0], order[1] + "|" + order[2]));
    run.assertOutput(
        "join",
        run.input("line-items", "\\|").stream()
            .map(
                item ->
                    item[0]
                        + "\t"
                        + String.join("|", orders.get(item[0]), item[1], item[2], item[3], item[4]))
            .toList());
  }

  @Test
  void frequentItemsetsAreThoseThatCountingEverySubsetFinds() throws Exception {
    LocalRun run =
        LocalRun.of(folder, "frequent-itemsets", 0.005, "-Dworkload.itemsets.support=15");
    Map<String, Integer> items = new HashMap<>();
    Map<String, Integer> sets = new HashMap<>();
    for (String[] basket : run.input("baskets", " ")) {
      Arrays.sort(basket);
      for (int subset = 1; subset < 1 << basket.length; subset++) {
        if (Integer.bitCount(subset) <= 3) {
          StringJoiner members = new StringJoiner(" ");
          BitSet.valueOf(new long[] {subset}).stream().forEach(i -> members.add(basket[i]));
          (Integer.bitCount(subset) == 1 ? items : sets).merge(members.toString(), 1, Integer::sum);
        }
      }
    }
    items.values().removeIf(count -> count < 15);
    sets.values().removeIf(count -> count < 15);
    assertThat(sets.keySet()).anyMatch(set -> set.split(" ").length == 3);
    run.assertOutput("items", items);
    run.assertOutput("itemsets", sets);
  }

  @Test
  void collaborativeFilteringGivesTheCosineOfSharedFavourites() throws Exception {
    LocalRun run = LocalRun.of(folder, "collaborative-filtering", 0.01);
    Map<String, Map<Integer, Integer>> users = new HashMap<>();
    for (String[] rating : run.input("ratings", ",")) {
      users
          .computeIfAbsent(rating[0], key -> new HashMap<>())
          .merge(Integer.valueOf(rating[1]), Integer.valueOf(rating[2]), Math::max);
    }
    Map<String, List<int[]>> shared = new HashMap<>();
    for (Map<Integer, Integer> stars : users.values()) {
      List<Integer> kept =
          stars.keySet().stream()
              .sorted(
                  Comparator.<Integer>comparingInt(film -> -stars.get(film))
                      .thenComparing(film -> film))
              .limit(10)
              .toList();
      for (int first : kept) {
        for (int second : kept) {
          if (first < second) {
            shared
                .computeIfAbsent(first + " " + second, key -> new ArrayList<>())
                .add(new int[] {stars.get(first), stars.get(second)});
          }
        }
      }
    }
    shared.values().removeIf(ratings -> ratings.size() < 3);
    Map<String, Double> cosines = new HashMap<>();
    shared.forEach(
        (films, ratings) ->
            cosines.put(
                films, dot(ratings, 0, 1) / Math.sqrt(dot(ratings, 0, 0) * dot(ratings, 1, 1))));
    run.assertNumbers("similarities", cosines);
  }

  private static double dot(List<int[]> rows, int first, int second) {
    return rows.stream().mapToInt(row -> row[first] * row[second]).sum();
  }

  @Test
  void alignerFindsWhatTryingEveryPositionFinds() throws Exception {
    LocalRun run = LocalRun.of(folder, "read-aligner", 0.02);
    List<String[]> contigs = run.input("reference", "\t");
    List<String> fits = new ArrayList<>();
    for (String[] read : run.input("reads", "\t")) {
      for (String[] contig : contigs) {
        for (int at = 0; at + read[1].length() <= contig[1].length(); at++) {
          int mismatches = 0;
          for (int i = 0; i < read[1].length() && mismatches <= 2; i++) {
            mismatches += read[1].charAt(i) == contig[1].charAt(at + i) ? 0 : 1;
          }
          if (mismatches <= 2) {
            fits.add(read[0] + "\t" + contig[0] + " " + at + " " + mismatches);
          }
        }
      }
    }
    assertThat(fits).anyMatch(fit -> fit.endsWith(" 2"));
    run.assertOutput("align", fits);
  }
}
