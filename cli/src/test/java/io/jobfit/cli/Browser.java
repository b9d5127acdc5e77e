package io.jobfit.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.os.ExecutableFinder;

/** Headless Chromium that reaches no host. Without {@code chromedriver} the test is skipped. */
final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  Browser() {
    // Unless it is given a driver, Selenium downloads one.
    String program = new ExecutableFinder().find("chromedriver");
    assumeTrue(program != null, "chromedriver is not on the PATH");
    ChromeOptions options = new ChromeOptions();
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-dev-shm-usage",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        "--window-size=1280,900");
    options.setImplicitWaitTimeout(Duration.ofSeconds(20));
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(new File(program)).build(),
            options);
  }

  /** Waits until the page has been drawn. */
  void open(Path file, String fragment) {
    driver.get(file.toUri() + fragment);
    find("body[data-shown='" + fragment + "']");
  }

  /** Clicks a link within the page, and waits until its target has been drawn. */
  void follow(String selector) {
    WebElement link = find(selector);
    String fragment = link.getDomProperty("hash");
    link.click();
    find("body[data-shown='" + fragment + "']");
  }

  /** Waits until the page has been drawn again, after a filter has changed. */
  void settle() {
    find("body[data-shown]");
  }

  void choose(String list, String option) {
    find(list).findElement(By.xpath("option[. = '" + option + "']")).click();
    settle();
  }

  /** Replaces the text of a field. */
  void type(String field, String text) {
    find(field).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.BACK_SPACE, text);
    settle();
  }

  void reload() {
    driver.navigate().refresh();
    settle();
  }

  void back(String fragment) {
    driver.navigate().back();
    find("body[data-shown='" + fragment + "']");
  }

  void becomeADarkPhone() {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** Does not wait, since none may be the right answer. */
  List<String> texts(String selector) {
    List<?> texts =
        (List<?>)
            driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(one => one.innerText)",
                selector);
    return texts.stream().map(String.class::cast).toList();
  }

  Object script(String body) {
    return driver.executeScript(body);
  }

  /** What the console has shown, and all that was requested beside the page itself. */
  List<String> complaints() throws IOException {
    List<String> complaints = new ArrayList<>();
    driver
        .manage()
        .logs()
        .get(LogType.BROWSER)
        .forEach(entry -> complaints.add(entry.getMessage()));
    for (LogEntry entry : driver.manage().logs().get(LogType.PERFORMANCE)) {
      String url =
          new ObjectMapper()
              .readTree(entry.getMessage())
              .at("/message/params/request/url")
              .asText();
      if (!url.matches("|data:.*|file:.*/(report|teams/\\w+)\\.html")) {
        complaints.add("asked for " + url);
      }
    }
    return complaints;
  }

  @Override
  public void close() {
    driver.quit();
  }
}
