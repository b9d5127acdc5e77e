package io.jobfit.workloads.data;

import java.io.IOException;

/** Lines of 100 bytes: a key of ten letters, of which the first is skewed, a tab and filler. */
public final class SortRecords {
  public static final String INPUT = "records";
  private static final int PER_FILE = 300_000;
  private static final int KEY_BYTES = 10;
  private static final int LINE_BYTES = 99;

  private SortRecords() {}

  public static void generate(DataFolder folder) throws IOException {
    Zipf initials = new Zipf(26, 0.4 * folder.data.skew);
    folder.write(
        INPUT,
        folder.data.files,
        folder.data.scaled(PER_FILE),
        (number, random, line) -> {
          line.append((char) ('a' + initials.next(random)));
          while (line.length() < KEY_BYTES) {
            line.append((char) ('a' + random.nextInt(26)));
          }
          line.append('\t').append(number).append(' ');
          // Runs of one letter, so that the filler compresses as real rows do.
          char filler = 'A';
          while (line.length() < LINE_BYTES) {
            if (line.length() % 4 == 0) {
              filler = (char) ('A' + random.nextInt(16));
            }
            line.append(filler);
          }
        });
  }
}
