#pragma once

#include "core/base/Files.h"

#include <QLockFile>
#include <QString>

#include <functional>
#include <memory>

namespace lockscope {

/// A JSON file that is locked for one window, across all processes, for the lifetime of this object.
class WindowFile {
public:
    /// Locks the first of `getPath(1)`, `getPath(2)`, … that no other window has locked, and creates its directory.
    explicit WindowFile(const std::function<QString(int)>& getPath);

    const VersionedJsonFile& file() const { return m_file; }

private:
    VersionedJsonFile m_file;
    std::unique_ptr<QLockFile> m_lock;
};

} // namespace lockscope
