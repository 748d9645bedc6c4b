package dev.inlay.tables.s3;

import dev.inlay.pages.Place;
import dev.inlay.parquet.FileChangedException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.function.Function;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.endpoint.AwsClientEndpointProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchBucketException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * The one client of a process, set up as the SDK's own settings say, and its errors in our terms.
 */
final class Requests {
  static final int PRECONDITION_FAILED = 412;

  /** How often in a row a connection may break in the middle of an answer. */
  static final int MOST_ATTEMPTS = 4;

  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;

  private static @Nullable S3Client client;

  private Requests() {}

  /** Sends a request. The SDK repeats it after throttling, server errors and broken connections. */
  static <T> T send(S3Location about, Function<S3Client, T> request) throws IOException {
    try {
      return untilWhole(request);
    } catch (S3Exception refusal) {
      throw translate(about, refusal);
    } catch (SdkException | IllegalArgumentException failure) {
      if (failure instanceof AbortedException || Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException("interrupted at " + about);
      }
      throw new IOException(about + ": " + describe(failure), failure);
    }
  }

  /** The SDK gives up on a connection that breaks within an XML answer, such as a listing. */
  private static <T> T untilWhole(Function<S3Client, T> request) {
    for (int attempt = 1; ; attempt++) {
      try {
        return request.apply(client());
      } catch (SdkClientException failure) {
        if (attempt == MOST_ATTEMPTS || !(failure.getCause() instanceof XMLStreamException)) {
          throw failure;
        }
      }
    }
  }

  private static IOException translate(S3Location about, S3Exception refusal) {
    AwsErrorDetails details = refusal.awsErrorDetails();
    String said = details == null ? null : details.errorMessage();
    String name = about.toString();
    IOException failure =
        switch (refusal.statusCode()) {
          case NOT_FOUND ->
              refusal instanceof NoSuchBucketException
                  ? new FileSystemException(name, null, "no such bucket")
                  : new NoSuchFileException(name, null, "no such file or folder");
          case FORBIDDEN ->
              new AccessDeniedException(
                  name, null, said == null ? "permission denied" : "permission denied: " + said);
          case PRECONDITION_FAILED -> new FileChangedException(new Place(name));
          default -> new IOException(name + ": " + refusal.getMessage());
        };
    failure.initCause(refusal);
    return failure;
  }

  /** The SDK lists all that each of its six sources of credentials said. */
  private static String describe(RuntimeException failure) {
    String message = String.valueOf(failure.getMessage());
    if (!message.startsWith("Unable to load credentials")) {
      return message;
    }
    return "no AWS credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or"
        + " AWS_PROFILE"
        + (message.contains("class path")
            ? ". Roles and single sign-on need the SDK's sts or sso jars on the class path"
            : "");
  }

  private static synchronized S3Client client() {
    if (client == null) {
      // Other servers seldom have a host name for each bucket.
      boolean elsewhere =
          AwsClientEndpointProvider.builder()
              .serviceEndpointOverrideEnvironmentVariable("AWS_ENDPOINT_URL_S3")
              .serviceEndpointOverrideSystemProperty("aws.endpointUrlS3")
              .serviceProfileProperty("s3")
              .serviceEndpointPrefix("s3")
              .defaultProtocol("https")
              .region(Region.US_EAST_1)
              .build()
              .isEndpointOverridden();
      client =
          S3Client.builder()
              .region(region())
              .crossRegionAccessEnabled(!elsewhere)
              .forcePathStyle(elsewhere)
              .build();
    }
    return client;
  }

  /** S3 says where a bucket is, so any region will do to start with. */
  private static Region region() {
    try {
      return new DefaultAwsRegionProviderChain().getRegion();
    } catch (SdkException unset) {
      return Region.US_EAST_1;
    }
  }
}
