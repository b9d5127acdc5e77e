package io.jobfit.workloads;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextWorkloadsIT {
  private static final double SCALE = 0.01;

  @TempDir Path folder;

  @Test
  void wordCountCountsEachWord() throws Exception {
    LocalRun run = LocalRun.of(folder, "word-count", SCALE);
    Map<String, Integer> counts = new HashMap<>();
    documents(run)
        .values()
        .forEach(words -> words.forEach(word -> counts.merge(word, 1, Integer::sum)));
    run.assertOutput("count", counts);
  }

  @Test
  void pairsCountNeighboursInTheWindowThatWasSet() throws Exception {
    LocalRun run =
        LocalRun.of(
            folder,
            "cooccurrence-pairs",
            SCALE,
            "-Dworkload.cooccurrence.window=4",
            "-Dworkload.combiner=false");
    Map<String, Integer> pairs = new HashMap<>();
    neighbours(run, 4)
        .forEach(
            (word, stripe) -> stripe.forEach((next, count) -> pairs.put(word + " " + next, count)));
    run.assertOutput("pairs", pairs);
  }

  @Test
  void stripesCountTheNextTwoWordsByDefault() throws Exception {
    LocalRun run = LocalRun.of(folder, "cooccurrence-stripes", SCALE);
    run.assertOutput("stripes", asLists(neighbours(run, 2)));
  }

  @Test
  void invertedIndexListsEachWordsDocumentsInOrder() throws Exception {
    LocalRun run = LocalRun.of(folder, "inverted-index", SCALE);
    run.assertOutput("index", asLists(postings(documents(run))));
  }

  @Test
  void bigramFrequencyIsAShareOfTheFirstWordsFollowers() throws Exception {
    LocalRun run = LocalRun.of(folder, "bigram-frequency", SCALE);
    Map<String, Double> shares = new HashMap<>();
    neighbours(run, 1)
        .forEach(
            (word, followers) -> {
              double total = followers.values().stream().mapToInt(count -> count).sum();
              followers.forEach((next, count) -> shares.put(word + " " + next, count / total));
            });
    run.assertNumbers("frequencies", shares);
  }

  @Test
  void tfIdfIsTermShareTimesLogOfRarity() throws Exception {
    LocalRun run = LocalRun.of(folder, "tf-idf", SCALE);
    Map<Integer, List<String>> documents = documents(run);
    Map<String, Double> weights = new HashMap<>();
    postings(documents)
        .forEach(
            (word, counts) ->
                counts.forEach(
                    (document, count) ->
                        weights.put(
                            word + "@" + document,
                            Math.log((double) documents.size() / counts.size())
                                * count
                                / documents.get(document).size())));
    run.assertNumbers("weights", weights);
  }

  @Test
  void linkGraphListsTheOtherPagesThatLinkToEach() throws Exception {
    LocalRun run = LocalRun.of(folder, "link-graph", SCALE);
    Map<String, Set<String>> sources = new HashMap<>();
    for (String[] page : run.input("pages", "\t")) {
      for (String token : page[1].split(" ")) {
        String target = token.replace("[[", "").split("[|\\]]")[0];
        if (token.startsWith("[[") && !target.equals(page[0])) {
          sources.computeIfAbsent(target, key -> new TreeSet<>()).add(page[0]);
        }
      }
    }
    run.assertOutput(
        "backlinks",
        sources.keySet().stream()
            .map(page -> page + "\t" + String.join(" ", sources.get(page)))
            .toList());
  }

  private static Map<Integer, List<String>> documents(LocalRun run) throws IOException {
    return run.input("documents", "\t").stream()
        .collect(
            Collectors.toMap(row -> Integer.valueOf(row[0]), row -> List.of(row[1].split(" "))));
  }

  private static Map<String, Map<String, Integer>> neighbours(LocalRun run, int window)
      throws IOException {
    Map<String, Map<String, Integer>> counts = new HashMap<>();
    for (List<String> words : documents(run).values()) {
      for (int distance = 1; distance <= window; distance++) {
        for (int i = distance; i < words.size(); i++) {
          counts
              .computeIfAbsent(words.get(i - distance), key -> new TreeMap<>())
              .merge(words.get(i), 1, Integer::sum);
        }
      }
    }
    return counts;
  }

  private static Map<String, Map<Integer, Integer>> postings(Map<Integer, List<String>> documents) {
    Map<String, Map<Integer, Integer>> counts = new HashMap<>();
    documents.forEach(
        (document, words) ->
            words.forEach(
                word ->
                    counts
                        .computeIfAbsent(word, key -> new TreeMap<>())
                        .merge(document, 1, Integer::sum)));
    return counts;
  }

  private static Map<String, String> asLists(Map<String, ? extends Map<?, Integer>> rows) {
    Map<String, String> lists = new HashMap<>();
    rows.forEach(
        (word, counts) ->
            lists.put(
                word,
                counts.entrySet().stream()
                    .map(count -> count.getKey() + ":" + count.getValue())
                    .collect(Collectors.joining(" "))));
    return lists;
  }
}
