package io.jobfit.workloads.data;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** Made-up words that follow Zipf's law. Common words are short, and words have usual followers. */
final class Language {
  private static final int WORDS = 50_000;
  private static final String CONSONANTS = "tnsrhldcmfpgwbvk";
  private static final String VOWELS = "eaoiu";
  private static final double PHRASE_SHARE = 0.25;

  private final String[] words = new String[WORDS];
  private final int[] follower = new int[WORDS];
  private final Zipf ranks;

  Language(DataFolder folder) {
    Random random = folder.random("language");
    ranks = new Zipf(WORDS, folder.data.skew);
    Set<String> taken = new HashSet<>();
    for (int rank = 0; rank < WORDS; rank++) {
      do {
        words[rank] = coin(random, 2 + (int) StrictMath.log10(rank + 1) + random.nextInt(4));
      } while (!taken.add(words[rank]));
      follower[rank] = ranks.next(random);
    }
  }

  private static String coin(Random random, int length) {
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < length; i++) {
      String letters = i % 2 == 0 ? CONSONANTS : VOWELS;
      word.append(letters.charAt(random.nextInt(letters.length())));
    }
    return word.toString();
  }

  String word(Random random) {
    return words[ranks.next(random)];
  }

  void appendWords(int count, Random random, StringBuilder line) {
    int rank = ranks.next(random);
    line.append(words[rank]);
    for (int i = 1; i < count; i++) {
      rank = random.nextDouble() < PHRASE_SHARE ? follower[rank] : ranks.next(random);
      line.append(' ').append(words[rank]);
    }
  }

  /** A log-normal length, whose mean is about 1.3 times its median. */
  static int length(int median, Random random) {
    return 1 + (int) (median * StrictMath.exp(0.7 * random.nextGaussian()));
  }
}
