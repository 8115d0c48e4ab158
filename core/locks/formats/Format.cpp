#include "core/locks/formats/Format.h"

#include "core/base/Tr.h"
#include "core/locks/formats/FormatRegistry.h"

namespace lockscope {

QString Format::getTitle() const
{
    return Tr::tr(m_traits.title);
}

FormatExplanation Format::explainLock(const LockSnapshot&) const
{
    return {Tr::tr(m_traits.recognitionReason), Tr::tr(m_traits.releaseEffect)};
}

const FormatList& getAllFormats()
{
    return FormatRegistry::getCurrent().formats();
}

const Format* findFormat(QByteArrayView id)
{
    return FormatRegistry::getCurrent().findById(id);
}

qint64 parseScore(const KeySnapshot::Member& member)
{
    constexpr double maxScore = 1e15; // Clamp the score, which may be infinite.
    return qint64(std::clamp(member.value.toDouble(), 0.0, maxScore));
}

} // namespace lockscope
