#pragma once

#include <QByteArray>

namespace lockscope::trace {

/// Returns the XXH3 hash of `value` as 16 hexadecimal digits, the form that DIGEST returns and IFDEQ compares.
QByteArray computeValueDigest(QByteArrayView value);

} // namespace lockscope::trace
