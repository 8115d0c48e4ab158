#pragma once

#include <QIcon>

namespace lockscope {

/// Returns a circular icon filled with `color`, or a null icon if `color` is not a valid color name.
QIcon createSwatchIcon(const QString& color);

} // namespace lockscope
