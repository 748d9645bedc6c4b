package dev.inlay.duckdb;

import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.sql.SQLException;

/** The settings of the session whose query has called back. Valid during that callback. */
record QueryContext(Call call, long context) implements AllowedPaths {
  /** The value of a setting, cast to text. */
  String setting(String name) throws SQLException {
    long config = call.word(CApi.contextGetConfig(context, call.out, call.error));
    int status =
        CApi.configGetOptionValue(config, call.string(name), call.out, new int[1], call.error);
    return call.valueText(call.owned(status, CApi::valueDestroy));
  }

  @Override
  public boolean isUnrestricted() {
    try {
      // No setting shows a disabled file system.
      requireLocal("/");
      return Boolean.parseBoolean(setting("enable_external_access"));
    } catch (SQLException restricted) {
      return false;
    }
  }

  @Override
  public void requireLocal(String absolutePath) throws SQLException {
    long files = call.word(CApi.contextGetFileSystem(context, call.out, call.error));
    call.word(CApi.fileSystemPathExists(files, call.string(absolutePath), call.out, call.error));
  }
}
