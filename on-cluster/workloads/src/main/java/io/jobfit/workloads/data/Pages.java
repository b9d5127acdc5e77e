package io.jobfit.workloads.data;

import java.io.IOException;

/** Wiki pages, a few of which draw most links: {@code title TAB words [[title]] words...}. */
public final class Pages {
  public static final String INPUT = "pages";
  private static final int PER_FILE = 35_000;

  private Pages() {}

  public static void generate(DataFolder folder) throws IOException {
    Language language = new Language(folder);
    int perFile = folder.data.scaled(PER_FILE);
    Zipf targets = new Zipf(perFile * folder.data.files, 0.9 * folder.data.skew);
    folder.write(
        INPUT,
        folder.data.files,
        perFile,
        (number, random, line) -> {
          line.append("Page_").append(number).append('\t');
          for (int links = Language.length(10, random); links > 0; links--) {
            language.appendWords(1 + random.nextInt(12), random, line);
            line.append(" [[Page_").append(targets.next(random));
            if (random.nextInt(4) == 0) {
              line.append('|').append(language.word(random));
            }
            line.append("]] ");
          }
        });
  }
}
