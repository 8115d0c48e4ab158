#pragma once

#include <QByteArrayView>

namespace lockscope {

constexpr int slotCount = 16384;

/// Returns the Cluster slot of `key`, as CLUSTER KEYSLOT does. If `key` has a non-empty `{tag}`, only the tag is
/// hashed.
int computeKeySlot(QByteArrayView key);

} // namespace lockscope
