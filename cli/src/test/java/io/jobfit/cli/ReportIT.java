package io.jobfit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.jobfit.core.text.Quantity;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.zip.GZIPInputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    Path queries = temp.resolve("queries");
    FileUtils.copyDirectory(Invocation.ROOT.resolve("conf/queries").toFile(), queries.toFile());
    Files.writeString(queries.resolve("typo.yaml"), "workload: last night\nnode_types: m5.xlarg");
    Files.writeString(
        queries.resolve("with-both.yaml"),
        "{workload: [error-scan], nodes: 1..4, node_types: m5.xlarge, minimize: time, subject_to:"
            + " {time: 1h, cost: 0.007}}");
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
                    queries,
                    "--teams",
                    Invocation.ROOT.resolve("conf/teams.yaml"),
                    "--cluster",
                    Files.writeString(temp.resolve("cluster.yaml"), "usd_per_gb_hour: 100"),
                    "--format",
                    "json")
                .json()
                .get("output")
                .asText());
  }

  private static JsonNode table(String name) throws IOException {
    return new ObjectMapper().readTree(published.resolve(name + ".json").toFile());
  }

  private static String usd(JsonNode rows, String column) {
    return Quantity.usd(rows.findValues(column).stream().mapToDouble(JsonNode::asDouble).sum());
  }

  @Test
  void pastedTextBeginsWithTheJobItsOldValuesItsReasonsAndItsInput() throws IOException {
    assertThat(table("paste"))
        .filteredOn(
            row ->
                row.get("family").asText().startsWith("sessionize")
                    && row.get("form").asText().equals("xml"))
        .singleElement()
        .extracting(row -> StringUtils.substringBefore(row.get("text").asText(), "<configuration>"))
        .asString()
        .contains("for sessionize 2026-03-03", "mapreduce.task.io.sort.mb was 1. Each map spills")
        .containsPattern("Made from job_1798189613996_0002, for an input of .* to ");
  }

  @Test
  void aHostileNameStaysTextInTheCsvAndIsHarmlessInWhatIsPasted() throws Exception {
    for (String table : List.of("recommendations", "findings", "families", "runs", "paste")) {
      String csv = Files.readString(published.resolve(table + ".csv"));
      assertThat(csv).as(table).contains("'" + NAME).doesNotContainPattern("(?m)(^|,)\"?=1\\+1");
    }
    Collection<File> pastes = FileUtils.listFiles(published.resolve("paste").toFile(), null, true);
    assertThat(pastes).hasSizeGreaterThanOrEqualTo(6);
    for (File file : pastes) {
      assertThat(file.getName()).matches("[\\w.-]+");
      assertThat(file).content().doesNotContain("</script", "'run", "$(", "{{");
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
          Streams.stream(table("recommendations").elements())
              .map(row -> row.get("alias").asText(row.get("job_name").asText()))
              .distinct()
              .toList();

      assertThat(browser.texts(".figures b").get(0)).startsWith(usd(table("usage"), "usd"));
      assertThat(browser.texts(".figures b").get(1))
          .startsWith(usd(table("usage"), "avoidable_usd"));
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

      browser.choose("#queue", "root.analytics");
      assertThat(jobs()).hasSize(3);
      assertThat(browser.texts(".count")).containsExactly("3 of 7 match the filters.");
      browser.choose("#user", "maria");
      assertThat(jobs()).containsExactly("visitor-scores 2026-03-04");
      open("#jobs");
      browser.type("#search", "ETL mask");
      assertThat(jobs()).containsExactly("Privacy masking");
      browser.type("#search", "application_1798189613996_0005");
      assertThat(jobs()).containsExactly("error-scan 2026-03-03");
      assertThat(browser.script("return document.activeElement.id")).isEqualTo("search");
      open("#first?engine=tez");
      assertThat(browser.texts("#advised")).containsExactly("Nothing matches the filters.");
    }

    @Test
    void aReloadAndBackKeepTheFiltersAndTheSort() {
      open("#jobs");
      browser.choose("#team", "platform");
      browser.find("th [data-column='0']").click();
      List<String> sorted =
          List.of(
              "error-scan 2026-03-03",
              "page-index 2026-03-02",
              "Privacy masking",
              "Visitor sessions");
      browser.reload();
      assertThat(jobs()).isEqualTo(sorted);
      browser.follow("tbody a");
      assertThat(browser.script("return document.title + document.activeElement.tagName"))
          .isEqualTo("error-scan 2026-03-03 · jobfitH1");
      browser.back("#jobs?team=platform&sort-list-0=0");
      assertThat(jobs()).isEqualTo(sorted);
    }

    @Test
    void theCostPageHasTheFiguresOfTheCommand() throws IOException {
      open("#cost");
      for (String by : List.of("team", "user", "queue", "job", "engine", "cluster")) {
        JsonNode rows =
            Invocation.of("cost", "--store", temp.resolve("store"), "--by", by, "--format=json")
                .json()
                .get("rows");
        browser.choose("#by", by);
        assertThat(browser.texts("#totals td:nth-child(2)"))
            .as(by)
            .isEqualTo(
                rows.findValues("usd").stream().map(usd -> Quantity.usd(usd.asDouble())).toList());
      }
      browser.choose("#per", "week");
      assertThat(browser.texts("#periods td:first-child")).containsExactly("2026-12-21");
      assertThat(browser.script("return document.activeElement.id")).isEqualTo("per");
    }

    @Test
    void aTeamsReportHasItsOwnJobsAlone() throws IOException {
      Path page = published.resolve("teams/platform.html");
      browser.open(page, "#jobs");
      assertThat(jobs()).hasSize(4);
      browser.follow("tbody a");
      assertThat(browser.texts("pre")).isNotEmpty();

      StringBuilder data = new StringBuilder();
      for (String packed : browser.texts("script[type='application/octet-stream']")) {
        try (InputStream in =
            new GZIPInputStream(new ByteArrayInputStream(Base64.getMimeDecoder().decode(packed)))) {
          data.append(new String(in.readAllBytes(), UTF_8));
        }
      }
      assertThat(data)
          .contains("sessionize")
          .doesNotContain("maria", "visitor-scores", "page-views", "analytics", "notes.txt");
    }

    @Test
    void onADarkPhoneNoPageScrollsSideways() throws IOException {
      browser.becomeADarkPhone();
      for (String page :
          List.of(
              "#first",
              "#cost",
              "#jobs",
              "#findings",
              "#outcomes",
              "#sizing",
              "#files",
              "#job/default/" + table("families").at("/0/family").asText())) {
        open(page);
        assertThat(
                browser.script(
                    "return [...document.querySelectorAll('html, .wide, pre')].every(one =>"
                        + " one.scrollWidth <= one.clientWidth)"))
            .as(page)
            .isEqualTo(true);
      }
      assertThat(browser.script("return getComputedStyle(document.body).backgroundColor"))
          .isEqualTo("rgb(18, 23, 31)");
    }

    @Test
    void everyJobHasItsPageAndAdviceIsCopied() throws IOException {
      for (int row = 7; row >= 1; row--) {
        open("#jobs");
        String name = jobs().get(row - 1);
        browser.follow("tbody tr:nth-child(" + row + ") a");
        assertThat(browser.texts("h1")).containsExactly(name);
        assertThat((long) browser.script("return Object.keys(Chart.instances).length"))
            .isPositive()
            .isEqualTo(browser.texts("canvas").size());
      }

      String baseline = table("families").at("/0/baseline_job_id").asText();
      assertThat(browser.texts("figcaption"))
          .hasSize(5)
          .contains(
              "Tasks of " + baseline + " as they ran",
              "Tasks of " + baseline + " with the advice, predicted");
      assertThat(browser.texts("#findings tbody tr")).isNotEmpty();
      browser.find(".copy").click();
      assertThat(browser.texts(".copy")).startsWith("Copied");
      assertThat((String) browser.script("return getSelection().toString()"))
          .startsWith("-D mapreduce.")
          .contains("jobfit.recommendation=");
      open("#jobs?search=page-index");
      browser.follow("tbody a");
      assertThat(browser.texts("main p"))
          .contains(
              "Back-test: none, since it takes two successful runs, and there are none.",
              "Match: none, since it takes a successful run or sample.");
      open("#job/default/gone");
      assertThat(browser.texts("h1")).containsExactly("No such job");
    }

    @Test
    void everySizingCardOpensOnItsBestAndFindsItAgainByItself() throws IOException {
      open("#sizing");
      assertThat(browser.texts(".problem"))
          .singleElement()
          .asString()
          .contains("typo.yaml:2", "m5.xlarg");
      JsonNode answers = table("sizing");
      assertThat(answers).hasSize(5);
      for (int i = 0; i < answers.size(); i++) {
        JsonNode answer = answers.get(i);
        String card = "#query-" + i;
        String best =
            answer.get("nodes").isNull()
                ? "within the limits"
                : "fits: " + answer.get("nodes") + " × " + answer.get("node_type").asText();
        assertThat(browser.texts(card + " .choice").get(0)).contains(best);
        browser.find(card + " [name=deadline]").sendKeys(" ");
        assertThat(browser.texts(card + " .choice").get(0)).contains(best);
      }
      assertThat(browser.texts("#query-2 .choice").get(0)).containsPattern("from \\d\\d:00 UTC");
      assertThat(browser.texts("#query-4 output").get(0))
          .contains("deadline of 1h", "budget of $0.007");
    }

    @Test
    void aTypedLimitIsAppliedAndKept() {
      open("#sizing");
      browser.type("#query-0 [name=deadline]", "90 seconds");
      browser.reload();
      assertThat(browser.texts("#query-0 output").get(0)).contains("deadline of 1m30s");
      assertThat(browser.texts("#query-0 .choice")).containsExactly("No cluster fits.");
      browser.type("#query-0 [name=deadline]", "45");
      assertThat(browser.texts("#query-0 .choice").get(0)).startsWith("Write a deadline as");
      browser.type("#query-0 [name=deadline]", "");
      browser.choose("#query-0 select", "time");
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
