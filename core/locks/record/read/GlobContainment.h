#pragma once

#include <QByteArray>

namespace lockscope {

/// Returns whether every key that matches `inner` also matches `outer`. It may return a false negative, as for "?*" and
/// "*?", but never a false positive.
bool globContains(QByteArrayView outer, QByteArrayView inner);

} // namespace lockscope
