package io.jobfit.testbed.production;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.Krb5LoginModule;
import io.jobfit.testbed.production.Installed.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.util.KerberosName;

/**
 * MIT's KDC on loopback, for a realm of its own, which this JVM belongs to until it is closed. No
 * ticket can be renewed.
 */
final class Kdc implements AutoCloseable {
  static final String REALM = "JOBFIT.TEST";

  private static final String KRB5_CONF = "java.security.krb5.conf";

  private final String programs = System.getenv("JOBFIT_TEST_KERBEROS");
  private final Path folder;
  private final Path conf;
  private final Running server;

  Kdc(Path folder) throws Exception {
    assumeTrue(programs != null, "JOBFIT_TEST_KERBEROS does not name MIT Kerberos's folder");
    this.folder = Files.createDirectories(folder);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    conf =
        Files.writeString(
            folder.resolve("krb5.conf"),
            """
            [libdefaults]
              default_realm = %1$s
              dns_lookup_kdc = false
              dns_lookup_realm = false
              dns_canonicalize_hostname = false
              rdns = false
              udp_preference_limit = 1
            [realms]
              %1$s = {
                kdc = 127.0.0.1:%2$d
                kdc_listen = ""
                kdc_tcp_listen = 127.0.0.1:%2$d
                database_name = %3$s/principals
                key_stash_file = %3$s/stash
              }
            [domain_realm]
              localhost = %1$s
            [logging]
              kdc = STDERR
            """
                .formatted(REALM, port, folder));
    start("sbin/kdb5_util", "create", "-s", "-P", UUID.randomUUID()).printed();
    server = start("sbin/krb5kdc", "-n");
    server.awaitLog("commencing operation");
    join();
  }

  /** An earlier test may have made Java and Hadoop read that there is no realm. */
  private void join() throws Exception {
    System.setProperty(KRB5_CONF, conf.toString());
    Krb5LoginModule login = new Krb5LoginModule();
    login.initialize(
        new Subject(),
        null,
        Map.of(),
        Map.of(
            "refreshKrb5Config", "true",
            "principal", "test",
            "useKeyTab", "true",
            "keyTab", keytab("test").toString(),
            "doNotPrompt", "true"));
    login.login();
    KerberosName.resetDefaultRealm();
    UserGroupInformation.reset();
  }

  /** Makes the principal, if it is new. */
  Path keytab(String principal) throws Exception {
    Path keytab = folder.resolve(principal.replace('/', '-') + ".keytab");
    if (!Files.exists(keytab)) {
      administer("addprinc -randkey -maxrenewlife 0 +requires_preauth " + principal);
      administer("ktadd -k " + keytab + " " + principal);
    }
    return keytab;
  }

  /** One of {@code kadmin}'s commands. */
  void administer(String command) throws Exception {
    start("sbin/kadmin.local", (Object[]) command.split(" ", -1)).printed();
  }

  /** How many tickets this user has been given by logging in. */
  long logins(String user) throws IOException {
    return server
        .log()
        .lines()
        .filter(line -> line.matches(".*AS_REQ.*ISSUE.* " + user + "@.*"))
        .count();
  }

  String javaOption() {
    return "-D" + KRB5_CONF + "=" + conf;
  }

  /** The environment of a user who has not run {@code kinit}. */
  Map<String, String> withoutTicket() {
    return new HashMap<>(
        Map.of(
            "KRB5_CONFIG", conf.toString(),
            "KRB5_KDC_PROFILE", conf.toString(),
            "KRB5CCNAME", "FILE:" + folder.resolve("cache-" + UUID.randomUUID()),
            "JOBFIT_JAVA_OPTS", javaOption() + " -XX:TieredStopAtLevel=1",
            "SPARK_SUBMIT_OPTS", javaOption()));
  }

  /** That of one who has. */
  Map<String, String> withTicket(String user, Duration life) throws Exception {
    Map<String, String> environment = withoutTicket();
    Installed.start(
            environment,
            Path.of(programs, "bin/kinit"),
            "-l",
            life.toSeconds() + "s",
            "-kt",
            keytab(user),
            user)
        .printed();
    return environment;
  }

  private Running start(String program, Object... arguments) throws IOException {
    return Installed.start(
        withoutTicket(),
        Stream.concat(Stream.of(Path.of(programs, program)), Stream.of(arguments)).toArray());
  }

  @Override
  public void close() {
    server.process().destroyForcibly();
    System.clearProperty(KRB5_CONF);
    UserGroupInformation.reset();
  }
}
