package dev.inlay.pages.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.inlay.pages.Goal;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.PayloadCompression;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PayloadSizeTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 255, 256, 65_791, 65_792, 300_000, 5_000_000})
  void framesOfEveryKindOfHeaderAndBlockAreMeasured(int length) throws IOException {
    byte[] noise = new byte[length];
    new Random(length).nextBytes(noise);
    var frames = new ByteOutput().write(Zstd.compress(new byte[length], 1));
    try (var checked = new ZstdCompressCtx()) {
      frames.write(checked.setChecksum(true).compress(noise));
    }
    frames.write(Zstd.compress(noise, 1));

    assertThat(PayloadSize.ofFrames(ByteBuffer.wrap(frames.toArray())))
        .isEqualTo(new PayloadSize(frames.size(), 3L * length));
  }

  @Test
  void aSectionThatWasLeftAloneDoesNotCount() throws IOException {
    byte[] bytes = new byte[300_000];
    byte[] noise = new byte[200_000];
    new Random(1).nextBytes(noise);
    System.arraycopy(noise, 0, bytes, 0, noise.length);
    var out = new ByteOutput();
    PayloadCompression.writePayload(out, bytes, new int[] {noise.length}, Goal.SPEED);
    var in = new ByteInput(ByteBuffer.wrap(out.toArray()), PageEnvelope.PLACE);

    PayloadSize size = PayloadSize.ofFrames(StoredPayload.read(in).content());

    assertThat(size.expanded()).isEqualTo(100_000);
    assertThat(size.compressed()).isBetween(1L, 100L);
  }
}
