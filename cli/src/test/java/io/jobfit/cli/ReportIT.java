package io.jobfit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** One night on the sample, in which a wasteful job has a hostile name and a hostile user. */
class ReportIT {
  private static final String NAME =
      "=1+1 </script><script>console.log('run')</script><img src=x> {{x}} & $(id)";
  private static final String USER = "<b>eve";

  @TempDir static Path temp;
  private static Path published;

  @BeforeAll
  static void night() throws Exception {
    Path history = temp.resolve("history");
    FileUtils.copyDirectory(RealData.SAMPLE.toFile(), history.toFile());
    for (File file : FileUtils.listFiles(history.toFile(), new String[] {"jhist"}, true)) {
      if (file.getName().contains("browser")) {
        Files.writeString(
            file.toPath(),
            Files.readString(file.toPath())
                .replace("\"jobName\":\"browser-traffic", "\"jobName\":\"" + NAME)
                .replace("\"userName\":\"reports", "\"userName\":\"" + USER));
      }
    }
    Files.writeString(history.resolve("<i>notes.txt"), "no history");
    published =
        Path.of(
            Invocation.inNewJvm(
                    List.of(),
                    "nightly",
                    "--history",
                    history,
                    "--store",
                    temp.resolve("store"),
                    "--queries",
                    Invocation.ROOT.resolve("conf/queries"),
                    "--format",
                    "json")
                .json()
                .get("output")
                .asText());
  }

  @Test
  void aHostileNameStaysTextInTheCsvAndIsInNothingToPaste() throws Exception {
    for (String table : List.of("recommendations", "findings", "families", "runs", "paste")) {
      String csv = Files.readString(published.resolve(table + ".csv"));
      assertThat(csv).as(table).contains("'" + NAME).doesNotContainPattern("(?m)(^|,)\"?=1\\+1");
    }
    Collection<File> pastes = FileUtils.listFiles(published.resolve("paste").toFile(), null, true);
    assertThat(pastes).hasSizeGreaterThanOrEqualTo(6);
    for (File file : pastes) {
      assertThat(file.getName()).matches("[\\w.-]+");
      assertThat(file).content().doesNotContain("script", "1+1", "$(");
      if (file.getName().endsWith(".xml")) {
        assertThat(
                DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(file)
                    .getElementsByTagName("property")
                    .getLength())
            .isPositive();
      }
    }
  }

  @Nested
  class InChromium {
    private Browser browser;

    @BeforeEach
    void start() {
      browser = new Browser();
    }

    @AfterEach
    void thePageLoggedNothingAndAskedForNothing() throws Exception {
      try (Browser ending = browser) {
        if (ending != null) {
          assertThat(ending.complaints()).isEmpty();
        }
      }
    }

    private void open(String fragment) {
      browser.open(published.resolve("report.html"), fragment);
    }

    private List<String> jobs() {
      return browser.texts("main td.name");
    }

    @Test
    void itOpensOnTheLargestSavingAndTheNameStaysText() throws Exception {
      open("");

      List<String> ranked =
          new ObjectMapper()
                  .readTree(published.resolve("recommendations.json").toFile())
                  .findValuesAsText("job_name")
                  .stream()
                  .distinct()
                  .toList();
      assertThat(browser.texts("#advised td.name"))
          .isEqualTo(ranked)
          .anyMatch(name -> name.startsWith(NAME));
      assertThat(browser.texts("#failing td.name")).containsExactly("page-index 2026-03-02");
      assertThat(browser.texts("#user option")).contains(USER);
      assertThat(browser.texts("main img, main script, td b")).isEmpty();
    }

    @Test
    void jobsAreSearchedFilteredAndSorted() {
      open("");
      browser.follow("nav a[href='#jobs']");
      assertThat(jobs()).hasSize(7);

      browser.find("th [data-column='3']").click();
      assertThat(browser.texts("td:nth-child(4)"))
          .containsExactly("3", "2", "2", "2", "2", "2", "1");
      browser.find("th [data-column='3']").click();
      assertThat(jobs()).startsWith("page-index 2026-03-02");

      browser.find("#queue option[value='root.analytics']").click();
      assertThat(jobs()).hasSize(3);
      browser.find("#user option[value='maria']").click();
      assertThat(jobs()).containsExactly("visitor-scores 2026-03-04");

      browser.find("#queue option[value='']").click();
      browser.find("#user option[value='']").click();
      browser.find("#search").sendKeys("ETL mask");
      assertThat(jobs()).containsExactly("mask-visitors 2026-03-03");
    }

    @Test
    void everyJobHasItsPageAndAdviceIsCopied() {
      for (int row = 7; row >= 1; row--) {
        open("#jobs");
        String name = jobs().get(row - 1);
        browser.follow("tbody tr:nth-child(" + row + ") a");
        assertThat(browser.texts("h1")).containsExactly(name);
        assertThat((long) browser.script("return Object.keys(Chart.instances).length"))
            .isPositive()
            .isEqualTo(browser.texts("canvas").size());
      }

      assertThat(browser.texts("figcaption"))
          .hasSize(5)
          .contains("Tasks as they ran", "Tasks with the advice, predicted");
      assertThat(browser.texts("#findings tbody tr")).isNotEmpty();
      browser.find(".copy").click();
      assertThat(browser.texts(".copy")).startsWith("Copied");
      assertThat((String) browser.script("return getSelection().toString()"))
          .startsWith("-D mapreduce.")
          .contains("jobfit.recommendation=");
      open("#job/default/gone");
      assertThat(browser.texts("h1")).containsExactly("No such job");
    }

    @Test
    void theDeadlineStartsOnTheQuerysAnswerAndMovesIt() throws Exception {
      open("#sizing");
      JsonNode answer =
          new ObjectMapper().readTree(published.resolve("sizing.json").toFile()).get(0);
      String best = answer.get("nodes") + " × " + answer.get("node_type").asText();
      assertThat(browser.texts("#query-0 output")).containsExactly("45 min");
      assertThat(browser.texts("#query-0 .choice").get(0))
          .startsWith("Cheapest that fits: " + best);

      browser.find("#query-0 input").sendKeys(Keys.HOME);
      assertThat(browser.texts("#query-0 .choice")).containsExactly("No cluster fits.");
      browser.find("#query-0 option[value='cost']").click();
      browser.find("#query-0 input").sendKeys(Keys.END);
      browser.find("#query-0 summary").click();
      assertThat(browser.texts("#query-0 .choice").get(0))
          .startsWith("Fastest that fits: " + browser.texts("#query-0 .frontier td").get(0));
    }

    @Test
    void everyFileAndFindingIsListed() throws Exception {
      open("#files");
      assertThat(browser.texts("#list-0 td")).containsExactly("ingested", "28", "skipped", "1");
      assertThat(browser.texts("#list-1 td.path"))
          .hasSize(29)
          .first()
          .asString()
          .endsWith("<i>notes.txt");

      open("#findings");
      assertThat(jobs()).hasSize(Files.readAllLines(published.resolve("findings.csv")).size() - 1);
      open("#outcomes");
      assertThat(browser.texts("#list-0 td:nth-child(4)")).containsOnly("new");
    }
  }
}
