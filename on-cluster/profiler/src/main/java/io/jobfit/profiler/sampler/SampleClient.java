package io.jobfit.profiler.sampler;

import io.jobfit.contract.SamplerSettings;
import io.jobfit.contract.Stamps;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.YarnClientProtocolProvider;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.security.Credentials;
import org.jspecify.annotations.Nullable;

/**
 * YARN's client, but for what it submits. It is a dynamic proxy, because the interface differs from
 * one Hadoop to the next.
 */
final class SampleClient implements InvocationHandler {
  private final Configuration conf;
  private final ClientProtocol yarn;
  private final @Nullable GuardedDriver driver = DriverAgent.driver();
  private @Nullable Path scratch;

  private SampleClient(Configuration conf, ClientProtocol yarn) {
    this.conf = conf;
    this.yarn = yarn;
  }

  static ClientProtocol connect(Configuration conf) throws IOException {
    ClientProtocol yarn;
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    try {
      yarn = new YarnClientProtocolProvider().create(conf);
    } finally {
      // A driver may copy this configuration for its next job, which must be a sample too.
      conf.set(MRConfig.FRAMEWORK_NAME, SamplerSettings.FRAMEWORK);
    }
    return (ClientProtocol)
        Proxy.newProxyInstance(
            ClientProtocol.class.getClassLoader(),
            new Class<?>[] {ClientProtocol.class},
            new SampleClient(conf, yarn));
  }

  static void close(ClientProtocol client) throws IOException {
    new YarnClientProtocolProvider()
        .close(((SampleClient) Proxy.getInvocationHandler(client)).yarn);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("submitJob")) {
      // A driver's other threads wait here with their jobs, until the first has ended the JVM.
      synchronized (SampleClient.class) {
        return submit((JobID) arguments[0], (String) arguments[1], (Credentials) arguments[2]);
      }
    }
    // Job.submit settles which API the job uses, asks for this folder, and then checks the output.
    // A client that is only there to ask about the cluster has a configuration that is no job yet.
    if (method.getName().equals("getSystemDir")
        && conf.get("mapred.mapper.new-api") != null
        && scratch == null) {
      prepare();
    }
    try {
      return method.invoke(yarn, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }

  static String refusal(String reason) {
    return "This job cannot be sampled, because " + reason + ". It was not submitted.";
  }

  private IOException refuse(String reason) {
    if (driver != null) {
      driver.refuse(reason);
    }
    return new IOException(refusal(reason));
  }

  private void refuseIf(@Nullable String reason) throws IOException {
    if (reason != null) {
      throw refuse(reason);
    }
  }

  private void prepare() throws IOException {
    if (driver == null && !conf.getBoolean(SamplerSettings.UNGUARDED, false)) {
      throw refuse("its driver was not started by jobfit sample, and so nothing guards your data");
    }
    refuseIf(ScratchOutput.obstacle(conf));
    Path folder = ScratchOutput.redirect(conf);
    scratch = folder;
    SampleJob.turnProfilerOn(conf);
    if (driver != null) {
      driver.deleteInTheEnd(folder.getFileSystem(conf), folder);
      refuseIf(ScratchOutput.committerObstacle(conf));
      refuseIf(SampleJob.taskObstacle(conf));
      SampleJob.guardTasks(conf, folder);
    }
  }

  private JobStatus submit(JobID id, String folder, Credentials credentials)
      throws IOException, InterruptedException {
    Path output = scratch;
    if (output == null || !ScratchOutput.isRedirected(conf, output)) {
      throw refuse("it was submitted in a way that left no chance to redirect its output");
    }
    Path staging = new Path(folder);
    if (!SampleJob.keepOneSplit(conf, id, staging)) {
      staging.getFileSystem(conf).delete(staging, true);
      throw refuse("its input is empty");
    }
    JobStatus status;
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
    Guard.suspend();
    try {
      // Hadoop has saved the configuration already, and the application master goes by that.
      try (OutputStream out = SampleJob.replace(conf, JobSubmissionFiles.getJobConfPath(staging))) {
        conf.writeXml(out);
      }
      status = yarn.submitJob(id, folder, credentials);
    } finally {
      Guard.resume();
      conf.set(MRConfig.FRAMEWORK_NAME, SamplerSettings.FRAMEWORK);
    }
    System.err.printf(
        "jobfit: %s samples 1 of %s splits, and writes to %s%n",
        id, conf.get(Stamps.SAMPLE_SPLITS), output);
    if (driver != null) {
      driver.follow(yarn, conf, id, output);
    }
    return status;
  }
}
