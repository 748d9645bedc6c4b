// Link this into a decoder that uses wasi-libc's malloc. The library's own sbrk gives the end of
// the whole memory as the end of the heap, so that malloc would hand out the host's buffers. This
// one knows only the initial memory and the pages that it added itself.
#include <stdint.h>

enum { WASM_PAGE = 65536 };

extern unsigned char __heap_base;

// Like the library's, it takes whole pages and never shrinks.
void *sbrk(intptr_t increment) {
  static uintptr_t end;
  if (increment == 0) {
    // The initial memory reaches at least to the end of the page where the heap starts.
    return (void *)(end ? end : ((uintptr_t)&__heap_base + WASM_PAGE - 1) / WASM_PAGE * WASM_PAGE);
  }
  if (increment < 0 || increment % WASM_PAGE != 0) {
    __builtin_trap();
  }
  uintptr_t first = __builtin_wasm_memory_grow(0, (uintptr_t)increment / WASM_PAGE);
  if (first == UINTPTR_MAX) {
    return (void *)-1;
  }
  end = first * WASM_PAGE + (uintptr_t)increment;
  return (void *)(first * WASM_PAGE);
}
