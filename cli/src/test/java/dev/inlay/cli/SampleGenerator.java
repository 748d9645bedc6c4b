package dev.inlay.cli;

import static java.lang.StrictMath.acos;
import static java.lang.StrictMath.asin;
import static java.lang.StrictMath.cos;
import static java.lang.StrictMath.round;
import static java.lang.StrictMath.sin;
import static java.lang.StrictMath.toDegrees;
import static java.lang.StrictMath.toRadians;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.parquet.example.data.Group;

/**
 * Writes fixtures/sample.parquet: two years of daylight in twenty places, computed to within a few
 * minutes. Polar days and nights give it nulls, and the rest a struct, a list and common types.
 */
public final class SampleGenerator {
  private record Place(String name, double latitude, double longitude) {}

  private static final List<Place> PLACES =
      List.of(
          new Place("Longyearbyen", 78.22, 15.63),
          new Place("Tromsø", 69.65, 18.96),
          new Place("Reykjavík", 64.15, -21.94),
          new Place("Anchorage", 61.22, -149.90),
          new Place("Kraków", 50.06, 19.94),
          new Place("Montréal", 45.50, -73.57),
          new Place("İstanbul", 41.01, 28.98),
          new Place("Tokyo", 35.68, 139.69),
          new Place("Cairo", 30.04, 31.24),
          new Place("Honolulu", 21.31, -157.86),
          new Place("Mumbai", 19.08, 72.88),
          new Place("Singapore", 1.35, 103.82),
          new Place("Quito", -0.18, -78.47),
          new Place("Nairobi", -1.29, 36.82),
          new Place("São Paulo", -23.55, -46.63),
          new Place("Sydney", -33.87, 151.21),
          new Place("Cape Town", -33.92, 18.42),
          new Place("Wellington", -41.29, 174.78),
          new Place("Ushuaia", -54.80, -68.30),
          new Place("McMurdo Station", -77.85, 166.67));
  private static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
  private static final int DAYS = 730;
  private static final String FIELDS =
      """
      required int32 day (DATE);
      required binary place (STRING);
      required group position { required double latitude; required double longitude; }
      optional int64 sunrise (TIMESTAMP(MILLIS,true));
      required int32 daylight_hours (DECIMAL(4,2));
      required double noon_elevation;
      required group events (LIST) { repeated group list { required binary element (STRING); } }
      """;

  private SampleGenerator() {}

  public static void main(String[] arguments) throws IOException {
    write(Path.of(arguments[0]));
  }

  static Path write(Path path) throws IOException {
    return StockFile.write(
        path,
        FIELDS,
        DAYS * PLACES.size(),
        (group, row) ->
            fill(group, FIRST_DAY.plusDays(row / PLACES.size()), PLACES.get(row % PLACES.size())));
  }

  private static void fill(Group group, LocalDate day, Place place) {
    double days = day.toEpochDay() - LocalDate.of(2000, 1, 1).toEpochDay() - place.longitude / 360;
    double anomaly = toRadians(357.529 + 0.98560028 * days);
    double ecliptic = toRadians(280.459 + 0.98564736 * days + 1.915 * sin(anomaly));
    double declination = asin(sin(toRadians(23.436)) * sin(ecliptic));
    double latitude = toRadians(place.latitude);
    double horizon =
        (sin(toRadians(-0.833)) - sin(latitude) * sin(declination))
            / (cos(latitude) * cos(declination));
    double hours = toDegrees(acos(Math.max(-1, Math.min(1, horizon)))) / 7.5;
    double noonMinutes = 720 - 4 * place.longitude + 7.66 * sin(anomaly) - 9.87 * sin(2 * ecliptic);
    double elevation = 90 - Math.abs(toDegrees(latitude - declination));

    group.append("day", (int) day.toEpochDay()).append("place", place.name);
    group.addGroup("position").append("latitude", place.latitude).add("longitude", place.longitude);
    group.append("daylight_hours", (int) round(hours * 100));
    group.append("noon_elevation", round(elevation * 10) / 10.0);
    Group events = group.addGroup("events");
    if (Math.abs(horizon) < 1) {
      group.append("sunrise", (day.toEpochDay() * 1440 + round(noonMinutes - hours * 30)) * 60_000);
    } else {
      events.addGroup("list").append("element", horizon > 0 ? "polar night" : "midnight sun");
    }
    if (elevation > 89.8) {
      events.addGroup("list").append("element", "sun overhead");
    }
    if (Math.abs(sin(2 * ecliptic)) < toRadians(0.98)) {
      events.addGroup("list").append("element", cos(2 * ecliptic) > 0 ? "equinox" : "solstice");
    }
  }
}
