package io.jobfit.testbed.production;

import java.util.ServiceLoader;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/** Submits the sample's job sessionize as far as its new id, which is when the tuner acts. */
public final class SessionizeClient {
  private SessionizeClient() {}

  /** Takes the place of the advice. */
  public static void main(String[] args) throws Exception {
    JobConf job = new JobConf();
    job.set("mapreduce.framework.name", "jobfit");
    job.set("jobfit.tuner.advice", args[0]);
    job.set("jobfit.tuner.timeout-ms", "60000");
    job.setJobName("sessionize 2026-03-04");
    job.set("mapreduce.job.map.class", "io.jobfit.testbed.sample.Sessionize$ByVisitor");
    job.set("mapreduce.job.reduce.class", "io.jobfit.testbed.sample.Sessionize$FirstAndLast");
    for (ClientProtocolProvider provider : ServiceLoader.load(ClientProtocolProvider.class)) {
      ClientProtocol client = provider.create(job);
      if (client != null) {
        System.out.println(client.getNewJobID());
      }
    }
  }
}
