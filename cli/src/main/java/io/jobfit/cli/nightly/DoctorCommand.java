package io.jobfit.cli.nightly;

import io.jobfit.cli.InstalledEngines;
import io.jobfit.cli.batch.BatchPlan;
import io.jobfit.cli.doctor.Check;
import io.jobfit.cli.doctor.Checklist;
import io.jobfit.cli.doctor.HistoryChecks;
import io.jobfit.cli.options.LoginOptions;
import io.jobfit.cli.options.QueryFiles;
import io.jobfit.core.BadInputException;
import io.jobfit.core.grid.GridFile;
import io.jobfit.ingest.files.InputFiles;
import io.jobfit.publish.folder.Destination;
import io.jobfit.store.StoreCheck;
import io.jobfit.store.StoreLocation;
import io.jobfit.store.security.KerberosLogin;
import io.jobfit.training.Preset;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
    name = "doctor",
    description = "Check what a night with these options will need, and change nothing.",
    footer = "  jobfit doctor --history hdfs:///mr-history/done --store my-store")
public final class DoctorCommand extends BatchCommand {
  private static final String WRITABLE = "Give --%s a folder that this user may write to.";

  @Override
  public Integer call() {
    Checklist list = new Checklist();
    BatchPlan.Keep kept = keep.read();
    list.check(
        "login",
        "Kerberos",
        "Check the principal, its keytab and krb5.conf.",
        () -> {
          LoginOptions.logIn(output.command);
          return KerberosLogin.check()
              .map(who -> "Logged in as " + who + ".")
              .orElse("The site files ask for no Kerberos login.");
        });
    HistoryChecks history = new HistoryChecks(list, Instant.now());
    Optional<StoreLocation> location =
        list.attempt("store", store.given, WRITABLE.formatted("store"), store::location);
    Optional<String> destination = location.map(this::destination);
    list.attempt("cluster", "--cluster", "Correct the cluster file.", () -> clusters.read(true))
        .ifPresent(tonight -> histories(tonight, history));
    location.ifPresent(
        place ->
            list.check(
                "store",
                store.given,
                WRITABLE.formatted("store"),
                () -> {
                  clusters.checkName(place);
                  return StoreCheck.describe(place, InstalledEngines.ALL);
                }));
    destination.ifPresent(
        place ->
            list.check(
                "out",
                place,
                WRITABLE.formatted("out"),
                () -> {
                  Destination.check(place, share.access());
                  return place + " can be published to.";
                }));
    list.attempt("policy", "--policy", "Correct the policy.", policy::read)
        .ifPresent(
            rules -> {
              list.add(Check.passed("policy", "The policy is sound."));
              Optional.ofNullable(kept.days()).ifPresent(days -> history.keptDays(days, rules));
            });
    files(list);
    list.print(output);
    return list.failures() == 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private static void histories(List<BatchPlan.Cluster> tonight, HistoryChecks checks) {
    boolean readable = true;
    for (BatchPlan.Cluster cluster : tonight) {
      readable &= checks.run(cluster);
    }
    if (readable && tonight.size() > 1) {
      checks
          .list()
          .check(
              "cluster",
              "--cluster",
              "Correct the cluster file.",
              () -> {
                ClusterOptions.checkHistory(tonight);
                return "Each of the %d clusters has its own history.".formatted(tonight.size());
              });
    }
  }

  private void files(Checklist list) {
    list.checkFile("teams", teams.file, teams::read);
    list.checkFile(
        "grid",
        grid,
        () -> GridFile.read(Objects.requireNonNull(grid), InstalledEngines.ALL.settings()));
    list.checkFile("catalogue", nodes.catalogue, nodes::catalogue);
    list.checkFile("timings", nodes.timings, nodes::timings);
    list.checkFile("queries", queries, this::readQueries);
    matching.jars.forEach(
        jars -> list.checkFile("jars", jars, () -> InputFiles.SITE.readableRoot(jars)));
    list.attempt("preset", "--preset", "Correct --preset.", () -> Preset.named(preset));
    if (summary.json != null || summary.metrics != null) {
      list.check(
          "summary",
          "--summary",
          "Correct --summary or --metrics.",
          () -> {
            summary.check(share.access());
            return "The night's summary can be written.";
          });
    }
  }

  private BatchPlan.Queries readQueries() throws IOException {
    BatchPlan.Queries read =
        QueryFiles.under(Objects.requireNonNull(queries), nodes.catalogue(), nodes.timings());
    if (read.unread().count() > 0) {
      throw new BadInputException(read.unread().first().get(0));
    }
    return read;
  }
}
