package dev.inlay.benchmarks.federation;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * A proxy on the loopback address that stands for the wire between two machines. It counts bytes,
 * and can limit each direction's rate, which all its connections share.
 */
final class MeteredLink implements Closeable {
  /** How far a sender may run ahead, as into a network card's queue. */
  private static final long BURST_NANOS = 2_000_000;

  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final int target;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong outwardFree = new AtomicLong(System.nanoTime());
  private final AtomicLong backFree = new AtomicLong(System.nanoTime());
  private volatile double nanosPerByte;

  MeteredLink(int target) throws IOException {
    this.target = target;
    start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  long bytes() {
    return bytes.get();
  }

  void limit(double bitsPerSecond) {
    nanosPerByte = 8e9 / bitsPerSecond;
  }

  private static void start(Runnable work) {
    var thread = new Thread(work, "link");
    thread.setDaemon(true);
    thread.start();
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        var server = new Socket(InetAddress.getLoopbackAddress(), target);
        start(() -> pump(client, server, outwardFree));
        start(() -> pump(server, client, backFree));
      }
    } catch (IOException closed) {
      // The benchmark is over.
    }
  }

  /** {@code free} is when the wire will have sent all that it has been given. */
  private void pump(Socket from, Socket to, AtomicLong free) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      byte[] buffer = new byte[1 << 16];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        bytes.addAndGet(count);
        long now = System.nanoTime();
        long takes = (long) (count * nanosPerByte);
        long sent = free.updateAndGet(busy -> (busy - now > 0 ? busy : now) + takes);
        while (sent - BURST_NANOS - System.nanoTime() > 0) {
          LockSupport.parkNanos(sent - BURST_NANOS - System.nanoTime());
        }
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException closed) {
      // One end has hung up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
