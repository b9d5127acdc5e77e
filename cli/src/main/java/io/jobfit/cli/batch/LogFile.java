package io.jobfit.cli.batch;

import java.nio.file.Path;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.RollingFileAppender;
import org.apache.logging.log4j.core.appender.rolling.SizeBasedTriggeringPolicy;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.layout.PatternLayout;

/** An embedded store's log. It is added late, since only the holder of a store may write in it. */
final class LogFile {
  private LogFile() {}

  static void keepWarningsIn(Path folder) {
    if (!(LogManager.getContext(false) instanceof LoggerContext context)) {
      return;
    }
    Configuration logging = context.getConfiguration();
    String file = folder.resolve("jobfit.log").toString();
    Appender appender =
        RollingFileAppender.newBuilder()
            .setName("store")
            .setConfiguration(logging)
            .withFileName(file)
            .withFilePattern(file.replace("%", "%%") + ".%i")
            .withPolicy(SizeBasedTriggeringPolicy.createPolicy("5MB"))
            .setLayout(PatternLayout.newBuilder().withPattern("%d{ISO8601} %p %c{1}: %m%n").build())
            .build();
    if (appender != null) {
      appender.start();
      logging.getRootLogger().addAppender(appender, Level.WARN, null);
      context.updateLoggers();
    }
  }
}
