// The stages that a device can run to fill tables. A model's set-up on the host asks for them by name, in
// order.
//
// A stage is X(name, items, by_band, statement). Its items are independent. `sky` is in scope in `items`; in
// the statement so are the buffers `tables` and `work`, the `item` and, if it is done for each group of
// lanes, the first `band` of the group.
#ifndef WELKIN_BUILD_STAGES_H
#define WELKIN_BUILD_STAGES_H

#include "atmosphere/stages.h"

#define WELKIN_BUILD_STAGES(X) WELKIN_FIELD_STAGES(X) WELKIN_PANORAMA_STAGES(X)

#endif
