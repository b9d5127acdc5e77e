package io.jobfit.cli.nightly;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.output.AdviceText;
import io.jobfit.cli.output.Text;
import io.jobfit.core.advice.SnippetFormat;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteException;
import io.jobfit.core.text.Quantity;
import io.jobfit.publish.SiteChanges;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the advice for the site files, for people. */
record SiteText(AdviceText text) {

  void print(SiteChanges changes) {
    changes.advice().stream()
        .collect(
            Collectors.groupingBy(
                one -> List.of(one.cluster(), one.executionEngine()),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (file, sides) ->
                cluster(
                    sides,
                    changes.firstExceptions().stream()
                        .filter(job -> file.equals(List.of(job.cluster(), job.executionEngine())))
                        .toList()));
    changes.withheld().forEach(this::withheld);
  }

  private void withheld(SiteAdvice advice) {
    text.line("");
    text.wrapped(
        "",
        "Withheld: a smaller default %s container on cluster \"%s\" would save %s GB-hours a day. The history has only %s, so a job that runs once a month may not be in it. To allow it, put this in the policy:"
            .formatted(
                advice.side(),
                advice.cluster(),
                Text.number(advice.gbHoursSavedPerDay()),
                Text.count((long) advice.days(), "day", "days")));
    text.line("  " + advice.policyLine());
  }

  private void cluster(List<SiteAdvice> sides, List<SiteException> shown) {
    text.line("");
    SiteAdvice first = sides.get(0);
    String file = InstalledEngines.ALL.named(first.executionEngine()).siteDefaults().fileName();
    text.line("Site defaults: change %s of cluster \"%s\":".formatted(file, first.cluster()));
    sides.forEach(this::side);
    text.line("");
    double saved = sides.stream().mapToDouble(SiteAdvice::gbHoursSaved).sum();
    double days = first.days();
    text.wrapped(
        "  ",
        "That saves %s GB-hours over the last %s, or %s a day, counted as container size times"
                .formatted(
                    Text.number(saved),
                    days == 1 ? "one day" : Text.number(days) + " days",
                    Text.number(saved / days))
            + " the time that they really ran. Jobs that are not in the history inherit these"
            + " values too, and were not checked. The advice for single jobs assumes the present"
            + " site file: its savings overlap with these, so apply one and run jobfit again"
            + " before the other.");
    long exceptions = sides.stream().mapToLong(SiteAdvice::exceptions).sum();
    if (exceptions > 0) {
      text.line("");
      text.line("  BEFORE the site file changes, these jobs must set their present values:");
      shown.forEach(this::exception);
      if (exceptions > shown.size()) {
        text.line("  ... and %d more, in site_exceptions.csv".formatted(exceptions - shown.size()));
      }
    }
  }

  private void side(SiteAdvice advice) {
    text.line("");
    text.line(
        "  For %s containers: saves %s of %s GB-hours (%s) in %s, with %s"
            .formatted(
                advice.side(),
                Text.number(advice.gbHoursSaved()),
                Text.number(advice.gbHoursUsed()),
                Quantity.percent(advice.gbHoursSaved() / advice.gbHoursUsed()),
                Text.count(advice.jobs(), "job", "jobs"),
                Text.count(advice.exceptions(), "exception", "exceptions")));
    for (SiteAdvice.SettingChange line : advice.lines()) {
      String now = line.current().isEmpty() ? "not set" : line.current();
      text.line("    %s=%s  (now %s)".formatted(line.setting(), line.recommended(), now));
    }
  }

  private void exception(SiteException job) {
    text.line("");
    text.line(
        "  %s  [%s], for its %s containers".formatted(job.jobName(), job.unitKey(), job.side()));
    SnippetFormat form = InstalledEngines.snippetFormat(job.executionEngine(), job.submitter());
    text.wrapped("      " + form.commentPrefix(), job.reason());
    for (SiteException.SettingValue line : job.lines()) {
      text.line("    " + AdviceText.setting(form, line.setting(), line.value()));
    }
  }
}
