package io.jobfit.profiler.sampler;

import io.jobfit.contract.SamplerSettings;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Properties;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;

/**
 * Puts the sampler into a driver's JVM as a Java agent. Settings alone would not do for a command
 * that promises to leave the output alone: a driver may ignore its {@code -D} options, or name YARN
 * in its code, and would then run the real job. Here the sampler is the only way to submit.
 */
public final class DriverAgent {
  private static final String CLUSTER = "org.apache.hadoop.mapreduce.Cluster";
  private static final Properties SETTINGS = new Properties();

  private DriverAgent() {}

  /** Called by the JVM, which aborts before the driver starts if this throws. */
  public static void premain(String settingsFile) throws IOException, ReflectiveOperationException {
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (system.getResource(CLUSTER.replace('.', '/') + ".class") == null) {
      // Hadoop's scripts start other JVMs too, such as one to ask for Java's version.
      return;
    }
    try (InputStream in = new FileInputStream(settingsFile)) {
      SETTINGS.load(in);
    }
    Class<?> provider =
        Class.forName("org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider", false, system);
    URL onlyTheSampler = providerList(new File(settingsFile).getParentFile());
    Field providers = Class.forName(CLUSTER, false, system).getDeclaredField("frameworkLoader");
    providers.setAccessible(true);
    providers.set(
        null,
        ServiceLoader.load(
            provider,
            new ClassLoader(system) {
              @Override
              public Enumeration<URL> getResources(String name) {
                return Collections.enumeration(Collections.singleton(onlyTheSampler));
              }
            }));
  }

  private static URL providerList(File folder) throws IOException {
    File list = new File(folder, "providers");
    Files.write(list.toPath(), Collections.singleton("io.jobfit.profiler.sampler.SampleProvider"));
    return list.toURI().toURL();
  }

  /** Gives a client the command's settings, if this JVM has the agent. */
  static void applyTo(Configuration conf) throws IOException {
    if (SETTINGS.isEmpty()) {
      return;
    }
    String framework = conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    for (String key : SETTINGS.stringPropertyNames()) {
      conf.set(key, SETTINGS.getProperty(key));
    }
    if (!framework.equals(MRConfig.YARN_FRAMEWORK_NAME)
        && !framework.equals(SamplerSettings.FRAMEWORK)) {
      throw new Report(conf)
          .refusal(MRConfig.FRAMEWORK_NAME + " is " + framework + ", and the sampler needs yarn");
    }
  }
}
