#pragma once

#include <QString>

namespace lockscope {

/// Sets the application name and version, so that the GUI and the CLI use the same settings and data directories.
void setApplicationInfo();

/// Returns the path of the user data file `name` (profiles, journal, drafts). Its directory may not exist yet.
QString getDataPath(const QString& name);

} // namespace lockscope
