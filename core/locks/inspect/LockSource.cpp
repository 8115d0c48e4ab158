#include "core/locks/inspect/LockSource.h"

namespace lockscope {

LockSource::LockSource(int setSize, const InspectorSettings& settings, QObject* parent)
    : QObject(parent)
    , m_inspectionState(setSize, settings.rules, settings.thresholds, settings.search)
{
}

} // namespace lockscope
