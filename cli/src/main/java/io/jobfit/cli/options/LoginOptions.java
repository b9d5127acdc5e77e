package io.jobfit.cli.options;

import io.jobfit.store.security.KerberosLogin;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The options that every command has for a Kerberos keytab. */
public final class LoginOptions {
  /** The name of this mixin in the root command. */
  public static final String NAME = "login";

  /** A command that reports a failed login in its own way, and so calls {@link #logIn} itself. */
  public interface LogsInItself {}

  @Option(
      names = "--principal",
      paramLabel = "NAME",
      scope = ScopeType.INHERIT,
      description = "Log in to Kerberos as this. Default: the ticket of kinit.")
  @Nullable String principal;

  @Option(
      names = "--keytab",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "That principal's keytab.")
  @Nullable Path keytab;

  /** Logs in with the keytab that this command was given, if any. */
  public static void logIn(CommandSpec command) {
    LoginOptions given =
        (LoginOptions) Objects.requireNonNull(command.root().mixins().get(NAME)).userObject();
    if (given.principal != null && given.keytab != null) {
      KerberosLogin.fromKeytab(given.principal, given.keytab);
    } else if (given.principal != null || given.keytab != null) {
      throw new ParameterException(command.commandLine(), "Give --principal and --keytab together");
    }
  }
}
