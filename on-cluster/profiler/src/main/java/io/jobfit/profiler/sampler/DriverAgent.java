package io.jobfit.profiler.sampler;

import io.jobfit.contract.SampleReport;
import io.jobfit.contract.SamplerSettings;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Properties;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * Puts the sampler into a driver's JVM as a Java agent. Settings alone would not do for a command
 * that promises to leave the output alone: a driver may ignore its {@code -D} options, or name YARN
 * in its code, and would then run the real job. Here the sampler is the only way to submit, and the
 * {@link Guard} sees all else.
 */
public final class DriverAgent {
  private static final String CLUSTER = "org.apache.hadoop.mapreduce.Cluster";
  private static final Properties SETTINGS = new Properties();
  private static @Nullable GuardedDriver driver;

  private DriverAgent() {}

  /** Called by the JVM, which aborts before the driver starts if this throws. */
  public static void premain(String options, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    if (options.startsWith(TaskAgent.PREFIX)) {
      TaskAgent.start(options, instrumentation);
      return;
    }
    ClassLoader system = ClassLoader.getSystemClassLoader();
    if (system.getResource(CLUSTER.replace('.', '/') + ".class") == null) {
      // Hadoop's scripts start other JVMs too, such as one to ask for Java's version.
      return;
    }
    try (InputStream in = new FileInputStream(options)) {
      SETTINGS.load(in);
    }
    File folder = new File(options).getParentFile();
    GuardedDriver guarded = new GuardedDriver(folder);
    if (guarded.hasReported()) {
      Runtime.getRuntime().halt(1);
    }
    driver = guarded;
    guarded.guard(instrumentation);
    displaceOtherProviders(system, folder);
    if (SETTINGS.containsKey(SamplerSettings.TRIAL)) {
      guarded.end(SampleReport.JOB, "");
    }
  }

  /** Null if this JVM lacks the agent. */
  static @Nullable GuardedDriver driver() {
    return driver;
  }

  private static void displaceOtherProviders(ClassLoader system, File folder)
      throws IOException, ReflectiveOperationException {
    Class<?> provider =
        Class.forName("org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider", false, system);
    URL onlyTheSampler = providerList(folder);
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
  static void applyTo(Configuration conf) {
    GuardedDriver guarded = driver;
    if (guarded == null) {
      return;
    }
    String framework = conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    for (String key : SETTINGS.stringPropertyNames()) {
      conf.set(key, SETTINGS.getProperty(key));
    }
    if (!framework.equals(MRConfig.YARN_FRAMEWORK_NAME)
        && !framework.equals(SamplerSettings.FRAMEWORK)) {
      guarded.refuse(MRConfig.FRAMEWORK_NAME + " is " + framework + ", and the sampler needs yarn");
    }
  }
}
