// One compression library behind two functions. Define LZ4, ZLIB, ZSTD or BROTLI to say which.
#include <stddef.h>
#include <stdint.h>

#if defined LZ4
#include <lz4.h>
#elif defined ZLIB
#include <zlib.h>
#elif defined ZSTD
#include <zstd.h>
#else
#include <brotli/decode.h>
#include <brotli/encode.h>
#endif

// Returns whether the input gave exactly `size` bytes.
static inline int expand(const uint8_t *in, size_t length, uint8_t *out, size_t size) {
#if defined LZ4
  return LZ4_decompress_safe((const char *)in, (char *)out, (int)length, (int)size) == (int)size;
#elif defined ZLIB
  uLongf found = size;
  return uncompress(out, &found, in, length) == Z_OK && found == size;
#elif defined ZSTD
  return ZSTD_decompress(out, size, in, length) == size;
#else
  size_t found = size;
  return BrotliDecoderDecompress(length, in, &found, out) == BROTLI_DECODER_RESULT_SUCCESS &&
         found == size;
#endif
}

// Returns the compressed length.
static inline size_t shrink(const uint8_t *in, size_t size, uint8_t *out, size_t room) {
#if defined LZ4
  return LZ4_compress_default((const char *)in, (char *)out, (int)size, (int)room);
#elif defined ZLIB
  uLongf length = room;
  return compress(out, &length, in, size) == Z_OK ? length : 0;
#elif defined ZSTD
  return ZSTD_compress(out, room, in, size, ZSTD_CLEVEL_DEFAULT);
#else
  return BrotliEncoderCompress(6, BROTLI_DEFAULT_WINDOW, BROTLI_MODE_GENERIC, size, in, &room, out)
             ? room
             : 0;
#endif
}
