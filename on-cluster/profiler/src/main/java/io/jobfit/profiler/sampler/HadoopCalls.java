package io.jobfit.profiler.sampler;

import java.io.File;
import java.util.Arrays;
import java.util.Collections;
import java.util.regex.Pattern;

/** The processes, connections and requests that Hadoop needs for a job, and that change nothing. */
final class HadoopCalls {
  private static final Pattern READING_PROGRAM =
      Pattern.compile("df|du|getconf|id|kinit|ls|readlink|stat|uname|whoami");

  /** These ask a shell about the machine or the user. */
  private static final Pattern SHELL_USER =
      Pattern.compile(
          "org\\.apache\\.hadoop\\.(util\\.Shell\\.(<clinit>|checkIsBashSupported)|fs\\.DF\\..*"
              + "|security\\.ShellBased.*|net\\.ScriptBasedMapping.*)");

  /** File systems are guarded by path, and Hadoop's servers by request. */
  private static final Pattern CLIENT =
      Pattern.compile(
          "(org\\.apache\\.hadoop\\.(ipc|hdfs|fs|crypto\\.key|metrics2|yarn\\.client"
              + "|mapreduce\\.task\\.reduce|security\\.(authentication|token|LdapGroupsMapping))"
              + "|com\\.google\\.cloud\\.hadoop|sun\\.security\\.krb5|com\\.sun\\.jndi\\.dns)\\..*");

  /** Questions, and what goes on with a file that is already open. */
  private static final Pattern HARMLESS_REQUEST =
      Pattern.compile(
          "(get|list|is|check|renew)[A-Z].*|msync|use|cancelDelegationToken|reportBadBlocks"
              + "|addBlock|abandonBlock|complete|fsync|updatePipeline|updateBlockForPipeline");

  private HadoopCalls() {}

  static boolean mayStart(String[] command) {
    return READING_PROGRAM.matcher(new File(command[0]).getName()).matches()
        || Arrays.asList(command).equals(Collections.singletonList("env"))
        || isWithin(SHELL_USER);
  }

  static boolean mayConnect() {
    return isWithin(CLIENT);
  }

  static boolean mayRequest(String method) {
    return HARMLESS_REQUEST.matcher(method).matches();
  }

  private static boolean isWithin(Pattern method) {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .anyMatch(
            frame -> method.matcher(frame.getClassName() + "." + frame.getMethodName()).matches());
  }
}
