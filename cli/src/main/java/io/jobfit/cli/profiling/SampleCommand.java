package io.jobfit.cli.profiling;

import io.jobfit.cli.Jobfit;
import io.jobfit.cli.output.Output;
import io.jobfit.mapreduce.tuning.HadoopSnippetFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "sample",
    description = {
      "Run an unmodified job on one random split, into a scratch output, and show its profile.",
      "The driver runs until its first job has ended. Its deletes and renames are skipped, and"
          + " if it or a task would change anything else, the sample is refused."
    },
    footerHeading = "%nExample:%n",
    footer = "  jobfit sample -- hadoop jar my.jar org.example.Sessionize in out")
public final class SampleCommand implements Callable<Integer> {
  @Mixin Output output;
  @Mixin SampleOptions sampling;

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "After --, the hadoop, yarn or mapred command that runs the job.")
  List<String> driver = new ArrayList<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    SampleOptions.Taken sample = sampling.take(driver, output.err());
    PrintWriter out = output.command.commandLine().getOut();
    String folder = sample.doneFolder();
    if (folder != null) {
      output
          .err()
          .println(
              "The sample succeeded, but its history cannot be read from here. Run this where it"
                  + " can be read:");
      out.printf(
              "jobfit profile --job %s --from %s%n",
              sample.jobId(), HadoopSnippetFormat.shellWord(folder))
          .flush();
      return ExitCode.OK;
    }
    return Jobfit.run(
        out,
        output.err(),
        "profile",
        "--job=" + sample.jobId(),
        "--format=" + output.format,
        "--from=" + sampling.out);
  }
}
