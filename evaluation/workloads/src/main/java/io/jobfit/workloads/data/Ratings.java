package io.jobfit.workloads.data;

import java.io.IOException;

/** Film ratings in the order given: {@code user,film,stars}. A user may rate a film again. */
public final class Ratings {
  public static final String INPUT = "ratings";
  private static final int PER_FILE = 600_000;
  private static final int RATINGS_PER_USER = 40;

  private Ratings() {}

  public static void generate(DataFolder folder) throws IOException {
    int perFile = folder.data.scaled(PER_FILE);
    Zipf users =
        new Zipf((1 + perFile / RATINGS_PER_USER) * folder.data.files, 0.6 * folder.data.skew);
    Zipf films = new Zipf(4_000, 0.9 * folder.data.skew);
    folder.write(
        INPUT,
        folder.data.files,
        perFile,
        (number, random, line) -> {
          int user = users.next(random);
          int film = films.next(random);
          double taste = user % 7 == film % 7 ? 4.3 : 3.1;
          long stars = Math.max(1, Math.min(5, Math.round(taste + random.nextGaussian())));
          line.append(user).append(',').append(film).append(',').append(stars);
        });
  }
}
