package dev.inlay.federation.internal.site;

import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/**
 * How to reach a server, and what may be done there.
 *
 * @param url without any password
 * @param login the driver's properties, passwords among them
 * @param links for other sources' names, the foreign servers here that lead to them
 */
public record ServerAccess(
    String name,
    String url,
    Map<String, String> login,
    boolean readOnly,
    WideDecimals wideDecimals,
    Map<String, String> links) {
  public static final String POSTGRESQL = "jdbc:postgresql:";
  public static final String MARIADB = "jdbc:mariadb:";

  /** Starts a session, and removes what killed runs have left on the server. */
  public ServerSite open(RunNames names) throws SQLException {
    try {
      ServerSite site =
          url.startsWith(POSTGRESQL) ? new PostgresSite(this, names) : new MariaSite(this, names);
      try {
        site.start();
        return site;
      } catch (SQLException | RuntimeException failure) {
        site.close();
        throw failure;
      }
    } catch (SQLException failure) {
      throw SiteFailure.at(name, failure);
    }
  }

  Properties properties() {
    var properties = new Properties();
    properties.putAll(login);
    return properties;
  }

  @Override
  public String toString() {
    return name;
  }
}
