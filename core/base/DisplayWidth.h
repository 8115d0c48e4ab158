#pragma once

#include <QString>

namespace lockscope {

/// The number of columns that `text` occupies in a monospace font, in any locale. Control characters count as 0.
int getDisplayWidth(const QString& text);

} // namespace lockscope
