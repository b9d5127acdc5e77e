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
import io.jobfit.profilestore.ProfileSnapshot;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The profiles that a question may match against, with the code and models that go with them. */
final class ProfileLibrary {
  private final RunSources sources;
  private final CodeLibrary code;
  private final List<Features> profiles;
  private final List<TrainedModel> models = new ArrayList<>();

  /** Names on {@code err} what could not be read of these jars. */
  ProfileLibrary(RunSources sources, List<String> jarPaths, PrintWriter err) throws IOException {
    List<JarCode> jars = new ArrayList<>(Jars.analyse(jarPaths));
    Jars.printProblems(jars, err);
    Map<String, Features> byId = new TreeMap<>();
    for (ProfileSnapshot snapshot : sources.profiles().snapshots()) {
      jars.addAll(snapshot.code());
      models.addAll(snapshot.models());
      snapshot.features().forEach(profile -> byId.put(profile.id(), profile));
    }
    CodeLibrary known = new CodeLibrary(jars);
    sources.profiles().runsInFiles().parallelStream()
        .filter(run -> run.purpose() == RunPurpose.PRODUCTION)
        .flatMap(run -> FeatureExtractor.of(run, known).stream())
        .forEachOrdered(profile -> byId.put(profile.id(), profile));
    this.sources = sources;
    this.code = known;
    this.profiles = List.copyOf(byId.values());
  }

  Features probe(Run run) {
    return FeatureExtractor.probe(run, code);
  }

  Match match(Run run, Matchers matcher) {
    return matcher.over(ProfileIndex.of(profiles), models).match(probe(run));
  }

  /** The runs that a match names. */
  List<Run> runs(Match match) {
    return match.runs().stream()
        .flatMap(run -> MapReduceEngine.runsAmong(sources.runsOf(run.jobId())).stream())
        .toList();
  }

  List<Features> profiles() {
    return profiles;
  }
}
