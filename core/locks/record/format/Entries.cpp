#include "core/locks/record/format/Entries.h"

namespace lockscope {

void EntryWriter::addEntry(const EncodedValue& observation, bool isRepeat)
{
    const qint64 shapeCount = m_shapeIndexes.size();
    const qint64 shapeIndex = m_shapeIndexes.value(observation.encodedFields, shapeCount);
    appendNumber(m_body, isRepeat ? ~shapeIndex : shapeIndex);
    if (shapeIndex == shapeCount) {
        m_shapeIndexes.insert(observation.encodedFields, shapeIndex);
        appendBytes(m_body, observation.encodedFields);
        appendNumber(m_body, observation.timestamps.size());
    }
    for (qsizetype i = 0; i < observation.timestamps.size(); ++i)
        appendNumber(m_body, subtractWrapping(observation.timestamps[i], m_previousTimes.value(i)));
    m_previousTimes = observation.timestamps;
}

EntryReader::EntryReader(KeyFilter keyFilter)
    : m_keyFilter(std::move(keyFilter))
{
}

void EntryReader::setBody(const QByteArray& body, int version)
{
    m_version = version;
    m_body = body;
    m_reader = VarintReader(m_body);
}

std::optional<RecordingEntry> EntryReader::readNext()
{
    while (isValid() && !m_reader.remainder().isEmpty()) {
        const qint64 encodedIndex = m_reader.readNumber();
        const qint64 shapeIndex = encodedIndex < 0 ? ~encodedIndex : encodedIndex;
        if (shapeIndex == m_shapes.size())
            m_shapes.append({upgradeShape<Observation>(m_reader.readBytes(), m_version), m_reader.readNumber()});
        if (shapeIndex >= m_shapes.size())
            break;
        Shape& shape = m_shapes[shapeIndex];
        TimeValues times;
        while (times.size() < shape.timeCount && isValid())
            times.append(addWrapping(m_previousTimes.value(times.size()), m_reader.readNumber()));
        m_previousTimes = times;
        if (!shape.isIncluded)
            continue;

        std::optional<Observation> observation = decodeValue<Observation>(shape.bytes, times);
        const auto* keyObservation = observation ? std::get_if<KeyObservation>(&observation->payload) : nullptr;
        if (!observation || (encodedIndex < 0 && !keyObservation)) {
            m_reader.reject();
            break;
        }
        const auto* redacted = std::get_if<RedactedObservation>(&observation->payload);
        shape.isIncluded =
            !m_keyFilter
            || (keyObservation ? m_keyFilter(keyObservation->mainKey.key) : !redacted || m_keyFilter(redacted->key));
        if (shape.isIncluded)
            return RecordingEntry{std::move(*observation), encodedIndex < 0};
    }
    if (!m_reader.remainder().isEmpty())
        m_reader.reject();
    return std::nullopt;
}

} // namespace lockscope
