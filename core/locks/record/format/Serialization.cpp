#include "core/locks/record/format/Serialization.h"

#include "core/locks/inspect/findings/FindingRules.h"
#include "core/locks/record/format/RecordingSchema.h"
#include "core/locks/record/v1/ShapeConverter.h"

#include <bit>

namespace lockscope {
namespace {

/// A RecordingSchema that redacts the values of keys that are only possible locks.
class EncodingSchema : public RecordingSchema {
public:
    void visitFields(auto& value, auto& field) { RecordingSchema::visitFields(value, field); }

    /// Redaction must preserve which nodes of a Redlock set have equal owners.
    void visitFields(Lock& lock, auto& field)
    {
        m_visibleOwners.clear();
        m_redactedOwners.clear();
        for (const NodeLockState& nodeState : std::as_const(lock.nodeLocks)) {
            if (nodeState.lock && !nodeState.isOnlyPossible())
                m_visibleOwners += nodeState.lock->holders.value(0).owner;
        }
        RecordingSchema::visitFields(lock, field);
    }

    void visitFields(Holder& original, auto& field)
    {
        Holder holder = original;
        if (holder.mayBeData && !m_visibleOwners.contains(holder.owner)) {
            if (!m_redactedOwners.contains(holder.owner))
                m_redactedOwners += holder.owner;
            holder.owner = redactedValue + QByteArray(m_redactedOwners.indexOf(holder.owner), '*');
        }
        RecordingSchema::visitFields(holder, field);
    }

    void visitFields(NodeLockState& original, auto& field)
    {
        NodeLockState nodeState = original;
        if (nodeState.isOnlyPossible())
            nodeState.snapshot = {.mainKey = {nodeState.snapshot.mainKey.key, KeyType::String,
                                              nodeState.snapshot.mainKey.ttl, false, redactedValue}};
        RecordingSchema::visitFields(nodeState, field);
    }

private:
    QByteArrayList m_visibleOwners; ///< The unredacted owners of the lock that is being encoded.
    QByteArrayList m_redactedOwners;
};

/// A RecordingSchema that also computes the members that are derived from the stored ones.
struct DecodingSchema : RecordingSchema {
    template <class T>
    static void visitFields(T& value, auto& field)
    {
        RecordingSchema::visitFields(value, field);
        if constexpr (std::is_same_v<T, LockRecord>)
            value.history.stateHash = computeStateHash(value.lock);
    }
};

} // namespace

qint64 RecordingSchema::encodeScalar(double number)
{
    return std::bit_cast<qint64>(number);
}

QByteArray RecordingSchema::encodeScalar(const FindingRule* rule)
{
    return rule->id;
}

bool RecordingSchema::decodeScalar(const QByteArray& storedValue, UnmaskedText text)
{
    text.bytes = storedValue;
    return true;
}

bool RecordingSchema::decodeScalar(qint64 storedValue, double& number)
{
    number = std::bit_cast<double>(storedValue);
    return true;
}

bool RecordingSchema::decodeScalar(qint64 storedValue, NodeState::DeniedFeatures& flags)
{
    flags = NodeState::DeniedFeatures::fromInt(uint(storedValue));
    return true;
}

bool RecordingSchema::decodeScalar(const QByteArray& storedValue, const char*& code)
{
    const FindingRule* rule = findRule(storedValue.constData());
    code = rule ? rule->id : "";
    for (const char* endReason :
         {HoldEnd::released, HoldEnd::expired, HoldEnd::beforeExpiry, HoldEnd::overwritten, HoldEnd::unknown})
        code = storedValue == endReason ? endReason : code;
    return true;
}

bool RecordingSchema::decodeScalar(const QByteArray& storedValue, std::string_view& code)
{
    const char* text = "";
    decodeScalar(storedValue, text);
    code = text;
    return true;
}

bool RecordingSchema::decodeScalar(const QByteArray& storedValue, const FindingRule*& rule)
{
    rule = findRule(storedValue.constData());
    return rule != nullptr;
}

template <class T>
EncodedValue encodeValue(const T& value)
{
    return codec::Encoder<EncodingSchema>::encodeStruct(value);
}

template <class T>
std::optional<T> decodeValue(QByteArrayView shape, const TimeValues& times)
{
    return codec::Decoder<DecodingSchema>::decodeStruct<T>(shape, times);
}

template <class T>
QByteArray upgradeShape(QByteArrayView shape, int version)
{
    constexpr v1::RootType rootType = std::is_same_v<T, BlockHeader> ? v1::RootType::BlockHeader
                                      : std::is_same_v<T, Keyframe>  ? v1::RootType::Keyframe
                                                                     : v1::RootType::Observation;
    return version == 1 ? v1::convertShape(shape, rootType) : shape.toByteArray();
}

template <class T>
QByteArray toBytes(const T& value)
{
    const EncodedValue encoded = encodeValue(value);
    QByteArray bytes;
    appendBytes(bytes, encoded.encodedFields);
    for (const qint64 time : encoded.timestamps)
        appendNumber(bytes, time);
    return bytes;
}

template <class T>
std::optional<T> fromBytes(QByteArrayView bytes, int version)
{
    VarintReader reader(bytes);
    const QByteArrayView shape = reader.readBytes();
    TimeValues times;
    while (reader.isValid() && !reader.remainder().isEmpty())
        times.append(reader.readNumber());
    if (!reader.isValid())
        return std::nullopt;
    return version == recordingVersion ? decodeValue<T>(shape, times)
                                       : decodeValue<T>(upgradeShape<T>(shape, version), times);
}

template EncodedValue encodeValue(const Observation&);
template std::optional<Observation> decodeValue(QByteArrayView, const TimeValues&);
template QByteArray upgradeShape<Observation>(QByteArrayView, int);
template QByteArray toBytes(const BlockHeader&);
template std::optional<BlockHeader> fromBytes(QByteArrayView, int);
template QByteArray toBytes(const Keyframe&);
template std::optional<Keyframe> fromBytes(QByteArrayView, int);

} // namespace lockscope
