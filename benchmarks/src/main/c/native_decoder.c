// The least host that can run the decoder natively on one page of a required, flat column.
#include "inlay.h"

#include <jni.h>
#include <stdlib.h>

#define METHOD(name) JNICALL Java_dev_inlay_benchmarks_kernels_NativeDecoder_##name

static void allocate(inlay_buffer *buffer, uint32_t size) {
  free(buffer->data);
  *buffer = (inlay_buffer){calloc(1, (size_t)size + INLAY_SLACK), size, 0};
  if (!buffer->data) {
    abort();
  }
}

static void copy_in(JNIEnv *java, jbyteArray bytes, inlay_buffer *buffer) {
  jsize size = (*java)->GetArrayLength(java, bytes);
  allocate(buffer, (uint32_t)size);
  (*java)->GetByteArrayRegion(java, bytes, 0, size, (jbyte *)buffer->data);
}

static uint32_t run(uint32_t (*export)(inlay_call *), inlay_call *call) {
  inlay_buffer *growable[] = {&call->chunk_state, &call->page_state, &call->offsets, &call->values};
  uint32_t status;
  while ((status = export(call)) == INLAY_NEED_SPACE) {
    for (size_t i = 0; i < sizeof growable / sizeof *growable; i++) {
      if (growable[i]->needed) {
        allocate(growable[i], growable[i]->needed);
      }
    }
  }
  return status;
}

JNIEXPORT jlong METHOD(open)(JNIEnv *java, jclass owner, jint physical_type, jint width,
                             jbyteArray head, jbyteArray page, jint rows, jint value_bytes) {
  (void)owner;
  inlay_call *call = calloc(1, sizeof *call);
  if (!call) {
    return 0;
  }
  call->physical_type = (uint32_t)physical_type;
  call->width = (uint32_t)width;
  allocate(&call->chunk_state, 0);
  allocate(&call->page_state, 0);
  allocate(&call->offsets, 0);
  allocate(&call->values, 0);
  copy_in(java, head, &call->head);
  if (run(inlay_open, call) != INLAY_OK) {
    return 0;
  }
  copy_in(java, page, &call->page);
  call->page_rows = call->page_slots = call->page_values = call->row_count = (uint32_t)rows;
  call->page_bytes = (uint32_t)value_bytes;
  call->new_page = 1;
  return (jlong)(intptr_t)call;
}

JNIEXPORT jint METHOD(decodePage)(JNIEnv *java, jclass owner, jlong address) {
  (void)java;
  (void)owner;
  inlay_call *call = (inlay_call *)(intptr_t)address;
  call->slot_count = call->value_count = 0;
  uint32_t status = run(inlay_decode, call);
  call->new_page = 0;
  return (jint)status;
}

JNIEXPORT jbyteArray METHOD(values)(JNIEnv *java, jclass owner, jlong address) {
  (void)owner;
  inlay_call *call = (inlay_call *)(intptr_t)address;
  jsize size = (jsize)call->page_bytes;
  jbyteArray bytes = (*java)->NewByteArray(java, size);
  (*java)->SetByteArrayRegion(java, bytes, 0, size, (jbyte *)call->values.data);
  return bytes;
}
