package io.jobfit.cli.matching;

import io.jobfit.cli.options.RunSources;
import io.jobfit.core.run.RunPurpose;
import io.jobfit.mapreduce.MapReduceEngine;
import io.jobfit.mapreduce.code.CodeLibrary;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.features.FeatureExtractor;
import io.jobfit.mapreduce.features.Features;
import io.jobfit.mapreduce.features.ProfileIndex;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.match.Match;
import io.jobfit.mapreduce.match.Matchers;
import io.jobfit.mapreduce.run.Run;
import io.jobfit.mapreduce.tuning.ScriptStart;
import io.jobfit.profilestore.ProfileSnapshot;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The profiles that a question may match against, with the code and models that go with them. */
final class ProfileLibrary {
  private final RunSources sources;
  private final CodeLibrary code;
  private final List<Features> inFiles;
  private final List<TrainedModel> models = new ArrayList<>();

  /** Names on {@code err} what could not be read of these jars. */
  ProfileLibrary(RunSources sources, List<String> jarPaths, PrintWriter err) throws IOException {
    List<JarCode> jars = new ArrayList<>(Jars.analyse(jarPaths));
    Jars.printProblems(jars, err);

    for (ProfileSnapshot snapshot : sources.profiles().snapshots()) {
      jars.addAll(snapshot.code());
      models.addAll(snapshot.models());
    }
    CodeLibrary known = new CodeLibrary(jars);
    this.inFiles =
        sources.profiles().runsInFiles().parallelStream()
            .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
            .flatMap(run -> FeatureExtractor.of(run, known).stream())
            .toList();
    this.sources = sources;
    this.code = known;
  }

  Features probe(Run run) {
    return FeatureExtractor.probe(run, code);
  }

  Match match(Run run, Matchers matcher) {
    List<ProfileIndex> all =
        Stream.concat(
                sources.profiles().snapshots().stream().map(ProfileSnapshot::features),
                Stream.of(ProfileIndex.of(inFiles)))
            .toList();
    return matcher.over(new CombinedProfiles(all), models).match(probe(run));
  }

  /** The runs that a match names. */
  List<Run> runs(Match match) {
    return match.runs().stream()
        .flatMap(
            run -> MapReduceEngine.runsAmong(sources.ofAllClusters().runsOf(run.jobId())).stream())
        .toList();
  }

  /** The profiles of the scripts that resemble these statements, and maybe others. */
  List<Features> scriptsLike(List<String> statements) {
    return CombinedProfiles.distinct(
        Stream.concat(
            sources.profiles().snapshots().stream()
                .map(
                    snapshot ->
                        snapshot.scripts(terms -> ScriptStart.resembles(statements, terms))),
            Stream.of(inFiles)));
  }
}
