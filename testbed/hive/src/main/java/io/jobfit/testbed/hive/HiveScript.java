package io.jobfit.testbed.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.processors.SetProcessor;
import org.apache.hadoop.hive.ql.security.authorization.plugin.SettableConfigUpdater;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Does what {@code hive -f} does, with Derby in the working folder as the metastore. Arguments: the
 * script, and the file for its rows. Given a whitelist as a system property, it restricts {@code
 * SET} as HiveServer2 does.
 */
public final class HiveScript {
  private HiveScript() {}

  public static void main(String[] args) throws Exception {
    HiveConf conf = new HiveConf();
    Map.of(
            "hive.execution.engine", "mr",
            "datanucleus.schema.autoCreateAll", "true",
            "hive.metastore.schema.verification", "false",
            "hive.stats.autogather", "false",
            "hive.stats.column.autogather", "false",
            "hive.exec.submit.local.task.via.child", "false",
            "hive.exec.counters.pull.interval", "250")
        .forEach(conf::set);
    if (!conf.getVar(HiveConf.ConfVars.HIVE_AUTHORIZATION_SQL_STD_AUTH_CONFIG_WHITELIST_APPEND)
        .isEmpty()) {
      SettableConfigUpdater.setHiveConfWhiteList(conf);
    }
    SessionState session = SessionState.start(conf);
    List<String> rows = new ArrayList<>();
    // Hive's shell drops the lines that are comments.
    String script = Files.readString(Path.of(args[0])).replaceAll("(?m)^--.*\\n", "");
    for (String statement : script.strip().split(";\\s*(\\n|$)", -1)) {
      if (statement.startsWith("SET ")) {
        new SetProcessor().run(statement.substring("SET ".length()));
      } else if (!statement.isBlank()) {
        run(statement, session.getConf(), rows);
      }
    }
    Files.write(Path.of(args[1]), rows);
    session.close();
    System.exit(0);
  }

  private static void run(String statement, HiveConf conf, List<String> rows)
      throws IOException, CommandProcessorException {
    try (IDriver driver = DriverFactory.newDriver(conf)) {
      driver.run(statement);
      for (List<String> some = new ArrayList<>(); driver.getResults(some); some.clear()) {
        rows.addAll(some);
      }
    }
  }
}
