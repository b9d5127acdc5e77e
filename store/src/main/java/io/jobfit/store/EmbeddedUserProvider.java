package io.jobfit.store;

import org.apache.hadoop.hbase.security.UserProvider;

/**
 * Keeps the embedded servers out of Kerberos. Where the site files turn it on, they would demand a
 * keytab of their own, and replace the user's login with it.
 */
public final class EmbeddedUserProvider extends UserProvider {
  @Override
  public boolean isHadoopSecurityEnabled() {
    return false;
  }

  @Override
  public void login(String keytabKey, String principalKey, String host) {}
}
