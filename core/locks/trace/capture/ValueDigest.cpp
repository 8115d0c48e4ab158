#include "core/locks/trace/capture/ValueDigest.h"

#include <xxhash.h>

namespace lockscope::trace {

QByteArray computeValueDigest(QByteArrayView value)
{
    return QByteArray::number(qulonglong(XXH3_64bits(value.data(), value.size())), 16).rightJustified(16, '0');
}

} // namespace lockscope::trace
