package io.jobfit.workloads.data;

import java.io.IOException;

/**
 * A site's log and its users, with tabs between fields. A view has a user, an action, seconds, a
 * search term, cents and a page. A user has a name, a city and an age.
 */
public final class PageViews {
  public static final String VIEWS = "views";
  public static final String USERS = "users";
  private static final int VIEWS_PER_FILE = 200_000;
  private static final int USER_COUNT = 60_000;

  private PageViews() {}

  public static void generate(DataFolder folder) throws IOException {
    views(folder, new Language(folder), folder.data.files);
  }

  public static void generateWithUsers(DataFolder folder) throws IOException {
    Language language = new Language(folder);
    views(folder, language, folder.data.filesOfMainInput());
    folder.write(
        USERS,
        1,
        folder.data.scaled(USER_COUNT),
        (number, random, line) -> {
          line.append("user").append(number).append('\t').append(language.word(random));
          line.append('\t').append(16 + random.nextInt(60));
        });
  }

  private static void views(DataFolder folder, Language language, int files) throws IOException {
    Zipf users = new Zipf(folder.data.scaled(USER_COUNT), 0.8 * folder.data.skew);
    folder.write(
        VIEWS,
        files,
        folder.data.scaled(VIEWS_PER_FILE),
        (number, random, line) -> {
          line.append("user").append(users.next(random)).append('\t');
          line.append(random.nextInt(4) == 0 ? "click" : "view").append('\t');
          line.append(Language.length(20, random)).append('\t');
          line.append(language.word(random)).append('\t');
          line.append(Language.length(8, random)).append('\t');
          line.append('/').append(language.word(random)).append('/').append(language.word(random));
        });
  }
}
