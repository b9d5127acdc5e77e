package io.jobfit.workloads.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.tools.pigstats.ScriptState;

/** A Pig script that compiles to one job. Its parameters are its inputs and {@code $output}. */
final class PigStage implements Stage {
  private final String name;
  private final String[] inputs;

  PigStage(String name, String... inputs) {
    this.name = name;
    this.inputs = inputs;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean run(String jobName, Configuration conf, Folders folders) throws IOException {
    Map<String, String> parameters = new HashMap<>();
    for (String input : inputs) {
      parameters.put(input, folders.input(input).toString());
    }
    parameters.put("output", folders.output(name).toString());
    return Engine.run(name + ".pig", jobName, conf, parameters);
  }

  /** A class of its own, so that the other workloads run without Pig on the classpath. */
  private static final class Engine {
    static boolean run(
        String script, String jobName, Configuration conf, Map<String, String> parameters)
        throws IOException {
      boolean local = conf.get("mapreduce.framework.name", "local").equals("local");
      PigServer pig = new PigServer(local ? ExecType.LOCAL : ExecType.MAPREDUCE, overrides(conf));
      try (InputStream resource = PigStage.class.getResourceAsStream(script)) {
        byte[] text = IOUtils.toByteArray(resource);
        // As Pig's command line does, which leaves a copy of the script in each job's conf.
        ScriptState.get().setScript(new String(text, UTF_8));
        pig.setBatchOn();
        pig.setJobName(jobName);
        pig.registerScript(new ByteArrayInputStream(text), parameters);
        List<ExecJob> jobs = pig.executeBatch();
        return !jobs.isEmpty()
            && jobs.stream().allMatch(job -> job.getStatus() == ExecJob.JOB_STATUS.COMPLETED);
      } finally {
        pig.shutdown();
      }
    }

    /** Pig reads the site files itself, and needs only what the user set over them. */
    private static Properties overrides(Configuration conf) {
      Properties overrides = new Properties();
      // Task reports cost a call for each task, and only feed Pig's closing summary.
      overrides.setProperty("pig.stats.notaskreport", "true");
      Configuration site = new JobConf();
      for (Map.Entry<String, String> setting : conf) {
        if (!setting.getValue().equals(site.getRaw(setting.getKey()))) {
          overrides.setProperty(setting.getKey(), setting.getValue());
        }
      }
      return overrides;
    }
  }
}
