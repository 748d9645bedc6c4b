// An open page, and a cursor that maps its rows to slots and values.
#ifndef PAGE_H
#define PAGE_H

#include "cascade.h"

typedef struct {
  const u8 *repetition; // Null if the column does not repeat.
  const u8 *definition; // Null if the page has no nulls.
  const node *values;   // Null if it has nothing else.
  u32 row;
  u32 slot;
  u32 value;
} page;

u32 open_page(inlay_call *call);
void seek(const inlay_call *call, page *open, u32 row);

TEMPLATE u32 holds_text(const inlay_call *call) {
  return call->physical_type == INLAY_INT96 || call->physical_type >= INLAY_BYTE_ARRAY;
}

#endif
