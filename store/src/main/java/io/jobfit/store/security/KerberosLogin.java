package io.jobfit.store.security;

import com.google.common.base.Throwables;
import com.sun.security.auth.module.Krb5LoginModule;
import com.sun.security.auth.module.UnixSystem;
import io.jobfit.core.BadInputException;
import io.jobfit.store.fs.HadoopPaths;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.login.LoginException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.UserGroupInformation.AuthenticationMethod;

/**
 * This process's login. Without a keytab, Hadoop takes the ticket that {@code kinit} left. None is
 * demanded until a server asks, so a command on local files runs without.
 */
public final class KerberosLogin {
  private static final String LOG_IN = "Run kinit, or give --principal and --keytab.";

  private static final String NO_SITE_FILES =
      "The cluster demands Kerberos, and the site files that jobfit has do not set it up. Put the"
          + " folder of core-site.xml and hdfs-site.xml in JOBFIT_CLASSPATH, or under jobfit-submit"
          + " in HADOOP_CONF_DIR.";

  // Hadoop and HBase tell these faults apart only in words.
  private static final Pattern NOT_SET_UP =
      Pattern.compile(
          "SIMPLE authentication is not enabled|Failed to specify server's Kerberos principal");
  private static final Pattern NOT_LOGGED_IN =
      Pattern.compile(
          "Client cannot authenticate via|GSS initiate failed|Found no valid authentication"
              + " method");
  private static final Pattern NO_REALM = Pattern.compile("Can't get Kerberos realm");

  private KerberosLogin() {}

  /**
   * Hadoop and Spark then log in again whenever the ticket has run out.
   *
   * @param principal in which {@code _HOST} stands for this machine
   */
  public static void fromKeytab(String principal, Path keytab) {
    String failed = "Cannot log in to Kerberos as %s with %s: ".formatted(principal, keytab);
    if (!Files.isRegularFile(keytab) || !Files.isReadable(keytab)) {
      throw new BadInputException(
          failed + (Files.isRegularFile(keytab) ? "permission denied." : "no such file."));
    }
    Configuration conf = new Configuration();
    SecurityUtil.setAuthenticationMethod(AuthenticationMethod.KERBEROS, conf);
    try {
      UserGroupInformation.setConfiguration(conf);
      String name = SecurityUtil.getServerPrincipal(principal, "");
      UserGroupInformation.loginUserFromKeytab(name, keytab.toAbsolutePath().toString());
      System.setProperty("spark.kerberos.principal", name);
      System.setProperty("spark.kerberos.keytab", keytab.toUri().getRawPath());
    } catch (IOException | IllegalArgumentException e) {
      throw new BadInputException(failed + whyKeytabFailed(Throwables.getRootCause(e)), e);
    }
  }

  private static String whyKeytabFailed(Throwable cause) {
    String said = String.valueOf(cause.getMessage()).strip();
    if (said.contains("Unable to obtain password")) {
      return "it has no key for that principal. klist -k lists those that it has.";
    }
    if (said.matches("(?s).*(Checksum failed|Pre-authentication|Identifier doesn't match).*")) {
      return "the KDC refused it. Check that the principal exists, and that its key has not been"
          + " changed since.";
    }
    return cause instanceof SocketException
            || cause instanceof SocketTimeoutException
            || cause instanceof UnknownHostException
        ? "the KDC that krb5.conf names does not answer (%s).".formatted(cause)
        : said;
  }

  /**
   * Who is logged in, and how. Empty if neither the site files nor a keytab turn Kerberos on.
   *
   * @throws BadInputException if the ticket is missing or has expired
   */
  public static Optional<String> check() {
    try {
      return UserGroupInformation.isSecurityEnabled() ? Optional.of(describe()) : Optional.empty();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(explain(e).orElse(e.toString()), e);
    }
  }

  /** What to tell the user, if this failure comes of the login. */
  public static Optional<String> explain(Throwable failure) {
    if (says(failure, NO_REALM)) {
      return Optional.of(
          "Kerberos has no default realm. Set one in /etc/krb5.conf, or name another file with"
              + " -Djava.security.krb5.conf=FILE in JOBFIT_JAVA_OPTS.");
    }
    if (says(failure, NOT_SET_UP)) {
      return Optional.of(NO_SITE_FILES);
    }
    if (!says(failure, NOT_LOGGED_IN)) {
      return Optional.empty();
    }
    return Optional.of(
        UserGroupInformation.isSecurityEnabled()
            ? whyRefused(String.valueOf(Throwables.getRootCause(failure).getMessage()))
            : NO_SITE_FILES);
  }

  /** For a server that did not let this process in: the ticket's fault, or else the given one. */
  public static String whyRefused(String otherwise) {
    try {
      return "The Kerberos login of %s was not accepted: %s".formatted(describe(), otherwise);
    } catch (BadInputException noTicket) {
      return String.valueOf(noTicket.getMessage());
    }
  }

  /** Java's own clients, such as that of HTTP, see a keytab's login only within this. */
  public static <T> T runAs(PrivilegedExceptionAction<T> work) throws IOException {
    try {
      return UserGroupInformation.getCurrentUser().doAs(work);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /**
   * Lets a long run outlive the ticket of {@code kinit}, which may not be renewable, by taking a
   * delegation token from each of these file systems.
   */
  public static void takeTokens(List<URI> fileSystems) throws IOException {
    if (!UserGroupInformation.isLoginTicketBased()) {
      return;
    }
    UserGroupInformation user = UserGroupInformation.getLoginUser();
    Credentials tokens = new Credentials();
    for (URI address : fileSystems) {
      HadoopPaths.fileSystem(new org.apache.hadoop.fs.Path(address), HadoopPaths.siteSettings())
          .addDelegationTokens(user.getUserName(), tokens);
    }
    user.addCredentials(tokens);
    // The client of a pair of NameNodes looks for its token only when it is made.
    FileSystem.closeAllForUGI(user);
  }

  private static String describe() {
    try {
      UserGroupInformation user = UserGroupInformation.getLoginUser();
      if (user.isFromKeytab()) {
        return user.getUserName() + " (from a keytab)";
      }
      KerberosTicket ticket = cachedTicket();
      return "%s (from a ticket that ends at %s)"
          .formatted(ticket.getClient(), ticket.getEndTime().toInstant());
    } catch (LoginException e) {
      throw new BadInputException(whyNoTicket(), e);
    } catch (IOException e) {
      throw new BadInputException(
          "Cannot log in to Kerberos: " + Throwables.getRootCause(e).getMessage(), e);
    }
  }

  /** As the cache has it now. Hadoop keeps quiet about a ticket that it could not use. */
  private static KerberosTicket cachedTicket() throws LoginException {
    Subject subject = new Subject();
    Krb5LoginModule login = new Krb5LoginModule();
    login.initialize(
        subject, null, Map.of(), Map.of("useTicketCache", "true", "doNotPrompt", "true"));
    login.login();
    login.commit();
    return subject.getPrivateCredentials(KerberosTicket.class).iterator().next();
  }

  private static String whyNoTicket() {
    String cache =
        Objects.requireNonNullElse(
                System.getenv("KRB5CCNAME"), "/tmp/krb5cc_" + new UnixSystem().getUid())
            .replaceFirst("^FILE:", "");
    if (cache.matches("[A-Z]+:.*")) {
      return "Java cannot read the Kerberos ticket in %s. Set KRB5CCNAME to a file. %s"
          .formatted(cache, LOG_IN);
    }
    File file = new File(cache);
    return file.canRead() && file.length() > 0
        ? "The Kerberos ticket in %s has expired. %s".formatted(cache, LOG_IN)
        : "There is no Kerberos ticket in %s. %s".formatted(cache, LOG_IN);
  }

  private static boolean says(Throwable failure, Pattern words) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(cause -> words.matcher(String.valueOf(cause.getMessage())).find());
  }
}
