package io.jobfit.workloads.data;

import java.io.IOException;
import java.time.LocalDate;

/**
 * Two tables. Orders are {@code order|customer|date|comment}, and line items are {@code
 * order|part|quantity|cents|comment}. Some orders have many items, and some have none.
 */
public final class Sales {
  public static final String ORDERS = "orders";
  public static final String LINE_ITEMS = "line-items";
  private static final int ORDER_COUNT = 250_000;
  private static final int ITEMS_PER_FILE = 500_000;
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);

  private Sales() {}

  public static void generate(DataFolder folder) throws IOException {
    Language language = new Language(folder);
    int orderCount = folder.data.scaled(ORDER_COUNT);
    Zipf customers = new Zipf(30_000, 0.8 * folder.data.skew);
    Zipf orders = new Zipf(orderCount, 0.5 * folder.data.skew);
    Zipf parts = new Zipf(50_000, folder.data.skew);
    folder.write(
        ORDERS,
        1,
        orderCount,
        (number, random, line) -> {
          line.append(number).append('|').append(customers.next(random)).append('|');
          line.append(FIRST_DAY.plusDays(random.nextInt(2000))).append('|');
          language.appendWords(4 + random.nextInt(8), random, line);
        });
    folder.write(
        LINE_ITEMS,
        folder.data.filesOfMainInput(),
        folder.data.scaled(ITEMS_PER_FILE),
        (number, random, line) -> {
          line.append(orders.next(random)).append('|').append(parts.next(random)).append('|');
          line.append(1 + random.nextInt(50)).append('|');
          line.append(Language.length(2000, random)).append('|');
          language.appendWords(2 + random.nextInt(5), random, line);
        });
  }
}
