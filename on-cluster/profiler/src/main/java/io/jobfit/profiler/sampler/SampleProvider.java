package io.jobfit.profiler.sampler;

import io.jobfit.contract.SamplerSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/** Hadoop finds this as a service, and asks it for the framework {@code jobfit-sample}. */
public final class SampleProvider extends ClientProtocolProvider {
  @Override
  public @Nullable ClientProtocol create(Configuration conf) throws IOException {
    DriverAgent.applyTo(conf);
    return SamplerSettings.FRAMEWORK.equals(conf.get(MRConfig.FRAMEWORK_NAME))
        ? SampleClient.connect(conf)
        : null;
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress address, Configuration conf)
      throws IOException {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol client) throws IOException {
    SampleClient.close(client);
  }
}
