package io.jobfit.workloads.data;

import java.io.IOException;

/** Text of about 100 words a line: {@code number TAB words}. */
public final class Documents {
  public static final String INPUT = "documents";

  private Documents() {}

  public static void generate(DataFolder folder, int perFile) throws IOException {
    Language language = new Language(folder);
    folder.write(
        INPUT,
        folder.data.files,
        folder.data.scaled(perFile),
        (number, random, line) ->
            language.appendWords(
                Language.length(78, random), random, line.append(number).append('\t')));
  }
}
