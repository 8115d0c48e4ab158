#pragma once

#include <functional>

class QWidget;

namespace lockscope {

class Deployment;

/// Calls `callback` immediately if `deployment` is writable, and otherwise after the user confirms. For a production
/// connection, the user must type its name. `callback` is not called if the user cancels.
void requireWriteAccess(Deployment& deployment, QWidget* parent, const std::function<void()>& callback);

} // namespace lockscope
