#pragma once

#include "core/locks/inspect/LockSource.h"

namespace lockscope {

/// Exports lock metrics in the Prometheus text format. Label values come from fixed lists, and are never a key, an
/// owner or an address.
class Metrics : public QObject {
public:
    /// `source` must outlive this object.
    explicit Metrics(const LockSource& source);

    /// Unknown values, for example before the initial scan is complete, are omitted instead of reported as 0.
    QByteArray formatMetrics(bool isWatching, std::optional<bool> isRecording) const;

private:
    const LockSource& m_source;
    std::array<qint64, size_t(Event::Kind::Overflow) + 1> m_eventCounts{};
};

} // namespace lockscope
