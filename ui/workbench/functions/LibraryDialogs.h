#pragma once

#include "core/redis/ScriptCall.h"

#include <functional>

class QWidget;

namespace lockscope {

class ScriptRunner;

/// Lists the libraries on the target node of `runner`. `onOpen` receives the selected library and function.
void browseLibraries(const ScriptRunner& runner, QWidget* parent, const std::function<void(const ScriptCall&)>& onOpen);

/// Shows the library that `code` would replace, loads `code` after confirmation, and then calls `onLoaded`.
void previewAndLoadLibrary(const ScriptRunner& runner, const QByteArray& code, QWidget* parent,
                           const std::function<void()>& onLoaded);

} // namespace lockscope
