package io.jobfit.store.codec;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.core.cost.Accounts;
import io.jobfit.core.cost.DailyUsage;
import io.jobfit.core.cost.JobLabel;
import io.jobfit.core.cost.Rates;
import io.jobfit.core.cost.Teams;
import io.jobfit.core.cost.Usage;
import io.jobfit.core.sitewide.SiteSaving;
import java.io.IOException;
import java.time.LocalDate;

/** The fields of usage, prices and teams, in their stored order. */
final class CostLayout {
  private CostLayout() {}

  static void writeDay(Encoder out, DailyUsage day) throws IOException {

    Usage used = day.usage();
    out.number(day.day().toEpochDay()).text(day.cluster()).text(day.executionEngine());
    writeJob(out, day.job());
    out.number(used.runs())
        .number(used.unmeasuredRuns())
        .real(used.gbHours())
        .real(used.vcoreHours());
    out.real(used.failedGbHours()).real(used.avoidableGbHours()).real(used.savedGbHours());
  }

  static DailyUsage readDay(Decoder in) throws IOException {
    return new DailyUsage(
        LocalDate.ofEpochDay(in.number()),
        in.text(),
        in.text(),
        readJob(in),
        new Usage(in.number(), in.number(), in.real(), in.real(), in.real(), in.real(), in.real()));
  }

  static void writeAccounts(Encoder out, Accounts accounts) throws IOException {
    out.map(
        accounts.rates(),
        Encoder::text,
        (to, rates) -> to.real(rates.usdPerGbHour()).real(rates.usdPerVcoreHour()));
    out.list(
        accounts.teams().all(),
        (to, team) ->
            to.text(team.name())
                .list(team.jobs(), Encoder::text)
                .list(team.users(), Encoder::text)
                .list(team.queues(), Encoder::text));
    out.list(accounts.teams().aliases(), (to, alias) -> to.text(alias.job()).text(alias.alias()));
  }

  static Accounts readAccounts(Decoder in) throws IOException {
    return new Accounts(
        in.map(Decoder::text, from -> new Rates(from.real(), from.real())),
        new Teams(
            in.list(
                from ->
                    new Teams.Team(
                        from.text(),
                        from.list(Decoder::text),
                        from.list(Decoder::text),
                        from.list(Decoder::text))),
            in.list(from -> new Teams.Alias(from.text(), from.text()))));
  }

  static void writeSiteSaving(Encoder out, SiteSaving saving) throws IOException {
    out.text(saving.cluster()).text(saving.unitKey()).text(saving.side());
    out.number(saving.period().firstMs()).number(saving.period().lastMs()).real(saving.gbSeconds());
  }

  static SiteSaving readSiteSaving(Decoder in) throws IOException {
    return new SiteSaving(
        in.text(), in.text(), in.text(), new ReportingPeriod(in.number(), in.number()), in.real());
  }

  static void writeJob(Encoder out, JobLabel job) throws IOException {
    out.text(job.unitKey()).text(job.family()).text(job.name()).text(job.user()).text(job.queue());
  }

  static JobLabel readJob(Decoder in) throws IOException {
    return new JobLabel(in.text(), in.text(), in.text(), in.text(), in.text());
  }
}
