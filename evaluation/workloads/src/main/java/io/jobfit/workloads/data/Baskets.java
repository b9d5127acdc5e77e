package io.jobfit.workloads.data;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;

/** Shopping baskets: distinct item numbers, between spaces. Some items sell together. */
public final class Baskets {
  public static final String INPUT = "baskets";
  private static final int PER_FILE = 130_000;
  private static final int LARGEST = 16;

  private Baskets() {}

  public static void generate(DataFolder folder) throws IOException {
    Zipf items = new Zipf(20_000, folder.data.skew);
    folder.write(
        INPUT,
        folder.data.files,
        folder.data.scaled(PER_FILE),
        (number, random, line) -> {
          int size = Math.min(LARGEST, Language.length(5, random));
          Set<Integer> basket = new TreeSet<>();
          int item = items.next(random);
          while (basket.size() < size) {
            if (basket.add(item)) {
              line.append(basket.size() == 1 ? "" : " ").append(item);
            }
            item = random.nextInt(5) == 0 ? item + 1 : items.next(random);
          }
        });
  }
}
