package io.jobfit.cli.output;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.core.advice.Recommendation;
import io.jobfit.core.advice.Recommendation.Change;
import io.jobfit.core.advice.Recommendation.Effect;
import io.jobfit.core.advice.Recommendation.Estimate;
import io.jobfit.core.advice.Recommendation.Withheld;
import io.jobfit.core.advice.SnippetFormat;
import java.io.PrintWriter;
import java.util.List;

/** Writes advice for people. What is to be pasted has a line of its own, and is never wrapped. */
public record AdviceText(PrintWriter out, boolean namesClusters) {
  private static final int WIDTH = 100;

  /** The job, the effect with its interval, and each change with its reason. */
  public void changes(Recommendation advice) {
    heading(advice);
    Effect effect = advice.effect();
    if (effect != null) {
      effect(effect.before(), effect.after());
    }
    SnippetFormat form = form(advice);
    settings(form, advice.changes());
    form.stamps(advice).forEach((key, value) -> line("    " + setting(form, key, value)));
    String restoring = form.restoring(advice);
    if (!restoring.isEmpty()) {
      line("    " + form.commentPrefix() + "After the query, put the session back:");
      restoring.lines().forEach(set -> line("    " + set));
    }
    // The first sentence repeats any effect.
    String remarks =
        effect == null ? advice.summary() : advice.summary().replaceFirst(".*?\\.( |$)", "");
    if (!remarks.isEmpty()) {
      wrapped("    " + form.commentPrefix(), remarks);
    }
  }

  /** Each gain that safety forbids, with its risk and the line of policy that would allow it. */
  public void withheld(Recommendation advice) {
    heading(advice);
    Effect effect = advice.effect();
    for (Withheld gain : advice.withheld()) {
      if (effect != null) {
        effect(effect.before(), gain.after());
      }
      settings(form(advice), gain.changes());
      wrapped("    ", "Risk: " + gain.risk());
      line("    To allow it, put this in the policy:");
      gain.policyLine().lines().forEach(policy -> line("      " + policy));
    }
  }

  /** The changes or why there are none, and then what is withheld. */
  public void all(Recommendation advice) {
    if (advice.changes().isEmpty()) {
      summary(advice);
    } else {
      changes(advice);
    }
    if (!advice.withheld().isEmpty()) {
      out.println();
      out.println("Withheld for safety:");
      withheld(advice);
    }
  }

  public void summary(Recommendation advice) {
    heading(advice);
    wrapped("    ", advice.summary());
  }

  private void heading(Recommendation advice) {
    out.println();
    line(
        "  %s  [%s%s%s%s]"
            .formatted(
                advice.jobName(),
                advice.unitKey(),
                advice.user().isEmpty() ? "" : ", user " + advice.user(),
                namesClusters ? ", cluster " + advice.cluster() : "",
                switch (advice.activity().recurrence()) {
                  case ONE_OFF -> ", a one-off";
                  case STOPPED -> ", stopped";
                  case RECURRING, NOT_RUN -> "";
                }));
  }

  private void effect(Estimate before, Estimate after) {
    line(
        "    time %s -> %s, memory %s -> %s GB-seconds a run"
            .formatted(
                Text.seconds(before),
                Text.seconds(after),
                Text.number(before.gbSeconds()),
                Text.number(after.gbSeconds())));
  }

  /** A comment goes on a line of its own, since Hive's shell trips over one after a semicolon. */
  private void settings(SnippetFormat form, List<Change> changes) {
    for (Change change : changes) {
      String now = change.current().isEmpty() ? "not set" : change.current();
      if (!form.commentPrefix().isEmpty()) {
        line("    " + form.line(change.setting(), change.recommended()));
        wrapped("    " + form.commentPrefix() + " ", "Now " + now + ". " + change.reason());
      } else {
        line("    %s=%s  (now %s)".formatted(change.setting(), change.recommended(), now));
        wrapped("        ", change.reason());
      }
    }
  }

  static SnippetFormat form(Recommendation advice) {
    return InstalledEngines.snippetFormat(advice.executionEngine(), advice.submitter());
  }

  /** As a script's own statement, or else as {@code key=value}. */
  public static String setting(SnippetFormat form, String key, String value) {
    return form.commentPrefix().isEmpty() ? key + "=" + value : form.line(key, value);
  }

  public void wrapped(String indent, String text) {
    StringBuilder line = new StringBuilder(indent);
    for (String word : text.split(" +", -1)) {
      if (line.length() > indent.length() && line.length() + word.length() > WIDTH) {
        line(line.toString());
        line = new StringBuilder(indent);
      }
      line.append(word).append(' ');
    }
    line(line.toString());
  }

  public void line(String text) {
    out.println(Text.plain(text).stripTrailing());
  }
}
