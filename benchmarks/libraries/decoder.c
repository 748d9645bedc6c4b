// Decodes a required column of fixed width, whose pages are its values, compressed.
#include "library.h"
#include <inlay.h>
#include <string.h>

uint32_t INLAY_EXPORT(inlay_abi_version)(void) { return INLAY_ABI_VERSION; }

uint32_t INLAY_EXPORT(inlay_open)(inlay_call *call) {
  return call->width > 0 && call->max_definition == 0 ? INLAY_OK : INLAY_MALFORMED;
}

uint32_t INLAY_EXPORT(inlay_decode)(inlay_call *call) {
  uint32_t size = call->row_count * call->width;
  if (inlay_lacks(&call->page_state, call->page_bytes) | inlay_lacks(&call->values, size)) {
    return INLAY_NEED_SPACE;
  }
  if (call->new_page &&
      !expand(call->page.data, call->page.size, call->page_state.data, call->page_bytes)) {
    return INLAY_MALFORMED;
  }
  memcpy(call->values.data, call->page_state.data + call->first_row * call->width, size);
  call->slot_count = call->value_count = call->row_count;
  return INLAY_OK;
}
