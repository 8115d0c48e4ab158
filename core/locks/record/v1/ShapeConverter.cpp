#include "core/locks/record/v1/ShapeConverter.h"

#include "core/locks/record/format/Wire.h"

#include <vector>

namespace lockscope::v1 {
namespace {

struct StoredType {
    enum class Kind {
        Number, ///< Also encodes a bool, an enumerator, flags and the bits of a double.
        Bytes,
        Duration,
        SteadyTime,
        WallTime,
        Optional,   ///< 0 for empty, or 1 followed by the only child.
        List,       ///< A count, followed by that many values of the only child.
        Struct,     ///< The value of each child, in order.
        Variant,    ///< An index, followed by the child at that index.
        LockRecord, ///< Refers to FrozenSchema::lockRecord, which is a recursive type.
    };

    Kind kind = Kind::Number;
    std::vector<StoredType> children;
};

/// Every type that version 1 stored. Never change its structure.
struct FrozenSchema {
    using Type = const StoredType;
    using Kind = StoredType::Kind;

    static StoredType makeOptional(Type& value) { return {Kind::Optional, {value}}; }
    static StoredType makeList(Type& element) { return {Kind::List, {element}}; }
    static StoredType makeStruct(std::vector<StoredType> members) { return {Kind::Struct, std::move(members)}; }
    static StoredType makeVariant(std::vector<StoredType> alternatives)
    {
        return {Kind::Variant, std::move(alternatives)};
    }
    static StoredType makeMap(Type& key, Type& value) { return makeList(makeStruct({key, value})); }

    Type number{Kind::Number};
    Type flag{Kind::Number};
    Type bytes{Kind::Bytes};
    Type duration{Kind::Duration};
    Type instant{Kind::SteadyTime};
    Type wallTime{Kind::WallTime};
    Type emptyStruct{Kind::Struct};
    Type recordPointer = makeOptional({Kind::LockRecord});
    Type strings = makeList(bytes);
    Type optionalNumber = makeOptional(number);
    Type optionalDuration = makeOptional(duration);
    Type optionalInstant = makeOptional(instant);

    Type timestamp = makeStruct({instant, wallTime});
    Type observationSource = makeStruct({number, number, bytes, bytes});
    Type keyReadError = makeStruct({number, bytes});
    Type member = makeStruct({bytes, bytes, optionalDuration});
    Type keySnapshot = makeStruct({bytes, number, optionalDuration, flag, bytes, makeList(member)});
    Type keyReadResult = makeStruct({bytes, makeVariant({keyReadError, emptyStruct, keySnapshot})});
    Type keyObservation = makeStruct(
        {keyReadResult, makeList(keyReadResult), makeMap(bytes, number), flag, flag, flag, duration, wallTime});
    Type nodeState = makeStruct({number, bytes, flag, bytes, number, makeOptional(makeList(number)), strings, number});
    Type topologyObservation = makeStruct({strings, flag, flag, flag});
    Type failedOver = makeStruct({bytes});
    Type waiterPollResult = makeStruct({flag, bytes});
    Type passProgress = makeStruct({number, number});
    Type scanCountMismatch = makeStruct({number, number});
    Type passEnded = makeStruct({number, timestamp, timestamp, flag, makeOptional(scanCountMismatch), number});
    Type searchEnded = makeStruct({flag, flag});
    Type suspended = makeStruct({duration});
    Type lockWritten = makeStruct({bytes, bytes});
    Type client = makeStruct({bytes, bytes, bytes, bytes, number, flag, wallTime, number, wallTime});
    Type participant = makeStruct({bytes, makeList(client)});
    Type traceStep = makeStruct({bytes, participant, participant, bytes});
    Type traceFinding = makeStruct({number, makeList(traceStep), wallTime, number, number, duration, flag, flag});
    Type lockParticipants = makeStruct({makeList(participant), makeList(participant), makeList(traceFinding)});
    Type participantsObservation = makeStruct({bytes, lockParticipants});
    Type rule = makeStruct({bytes, bytes});
    Type lockRules = makeStruct({makeList(rule), strings});
    Type mute = makeStruct({bytes, bytes, optionalNumber, bytes});
    Type thresholds = makeStruct({duration, duration, duration, duration, duration, makeList(mute)});
    Type searchSettings = makeStruct({strings, flag, flag, flag, flag});
    Type inspectorSettings = makeStruct({lockRules, thresholds, searchSettings});
    Type initialScanProgress = makeStruct({flag});
    Type deploymentSummary = makeStruct({bytes, makeMap(bytes, bytes), strings, flag, strings, flag});
    Type holder =
        makeStruct({bytes, number, number, optionalNumber, optionalDuration, optionalNumber, flag, flag, flag});
    Type holders = makeList(holder);
    Type lockId = makeStruct({bytes, number});
    Type event =
        makeStruct({number, flag, instant, wallTime, lockId, optionalDuration, holders, duration, bytes, bytes});
    Type redactedObservation = makeStruct({bytes, makeOptional(keyReadError), flag, recordPointer, makeList(event)});
    Type observation = makeStruct(
        {observationSource, timestamp,
         makeVariant({keyObservation, nodeState, topologyObservation, failedOver, waiterPollResult, emptyStruct,
                      passProgress, passEnded, searchEnded, suspended, lockWritten, participantsObservation,
                      inspectorSettings, initialScanProgress, emptyStruct, deploymentSummary, redactedObservation})});

    Type waiter = makeStruct({bytes, optionalNumber, makeOptional(flag)});
    Type lockState = makeStruct({bytes, number, flag, holders, makeList(waiter), optionalNumber, optionalDuration});
    Type lockSnapshot = makeStruct({keySnapshot, makeList(keySnapshot), strings, makeMap(bytes, number), wallTime});
    Type nodeLockState = makeStruct(
        {number, number, bytes, number, number, flag, bytes, instant, duration, lockSnapshot, makeOptional(lockState)});
    Type lock = makeStruct({lockId, makeList(nodeLockState), makeOptional(lockParticipants)});
    Type countTrend = makeStruct({number, number, number, instant, instant});
    Type holdPeriod = makeStruct({holders, instant, instant, optionalInstant, duration, duration, duration, duration,
                                  makeOptional(countTrend), number, flag, flag, flag, flag, flag});
    Type holdEnd = makeStruct({bytes, instant, duration, duration, holders, flag, flag});
    Type incident = makeStruct({instant, holders, duration, holders, bytes});
    Type replicaLag = makeStruct({bytes, instant, instant});
    Type recentIncidents = makeStruct({makeOptional(incident), makeOptional(incident), makeOptional(replicaLag)});
    Type history =
        makeStruct({makeOptional(holdPeriod), makeOptional(holdEnd), instant, makeOptional(recentIncidents)});
    Type lockRecord = makeStruct(
        {lock, makeOptional(lockState), history, strings, number, number, flag, optionalInstant, recordPointer});
    Type groupStatistics =
        makeStruct({number, number, number, optionalNumber, number, number, duration, duration, instant});
    Type statisticsTable = makeStruct({makeMap(bytes, groupStatistics), number});
    Type lockStatistics = makeStruct({makeList(statisticsTable)});
    Type lockCounts =
        makeStruct({number, number, number, number, number, number, number, number, number, makeMap(bytes, number)});
    Type deadlineQueue = makeMap(instant, lockId);
    Type lockStoreState = makeStruct({number, makeMap(lockId, recordPointer), deadlineQueue, deadlineQueue,
                                      lockStatistics, makeMap(bytes, makeList(client)), lockCounts, duration});
    Type optionalTimestamp = makeOptional(timestamp);
    Type nodeStatus =
        makeStruct({nodeState, number, number, bytes, bytes, optionalInstant, flag, makeOptional(passProgress), flag,
                    number, number, optionalTimestamp, optionalTimestamp, optionalTimestamp,
                    makeOptional(scanCountMismatch), flag, flag, bytes, flag});
    Type trackingInterval = makeStruct({instant, optionalInstant});
    Type keyspaceEntry = makeStruct({topologyObservation, makeOptional(waiterPollResult)});
    Type nodeEntry =
        makeStruct({nodeStatus, makeMap(bytes, trackingInterval), instant, instant, makeList(number), instant});
    Type nodeStore = makeStruct({makeMap(number, keyspaceEntry), makeMap(makeStruct({number, bytes}), nodeEntry)});
    Type inspectionState = makeStruct({inspectorSettings, flag, lockStoreState, nodeStore, strings,
                                       makeMap(makeStruct({number, number}), makeList(number))});
    Type keyframe = makeStruct({inspectionState, deploymentSummary});

    Type bookmark = makeStruct({number, wallTime, bytes, bytes});
    Type block = makeStruct({number, flag, number, number, number, number, number, timestamp, instant, instant});
    Type blockHeader = makeStruct({block, makeList(bookmark)});
};

class ShapeConverter {
public:
    ShapeConverter(QByteArrayView shape, const FrozenSchema& schema)
        : m_input(shape)
        , m_schema(schema)
    {
    }

    QByteArray convertRoot(const StoredType& type)
    {
        convertMembers(type);
        return m_input.isValid() && m_input.remainder().isEmpty() ? m_output.takeResult().encodedFields : QByteArray();
    }

private:
    void convertMembers(const StoredType& type)
    {
        int tag = 0;
        for (const StoredType& member : type.children)
            convertValue(++tag, member);
        m_output.writeKey(tag, WireType::End);
    }

    void convertValue(int tag, const StoredType& type)
    {
        constexpr int maxRecordDepth = 16;
        switch (type.kind) {
            using enum StoredType::Kind;
        case Number:
            return m_output.writeNumber(tag, m_input.readNumber());
        case Bytes:
            return m_output.writeBytes(tag, m_input.readBytes());
        case Duration:
            return m_output.writeKey(tag, WireType::Duration);
        case SteadyTime:
            return m_output.writeKey(tag, WireType::SteadyTime);
        case WallTime:
            return m_output.writeKey(tag, WireType::WallTime);
        case Optional:
            return m_input.readNumber() != 0 ? convertValue(tag, type.children.front()) : void();
        case List:
            m_output.writeKey(tag, WireType::List);
            for (qint64 remainingCount = m_input.readNumber(); remainingCount > 0 && m_input.isValid();
                 --remainingCount)
                convertValue(0, type.children.front());
            return m_output.writeKey(0, WireType::End);
        case Struct:
            m_output.writeKey(tag, WireType::Struct);
            return convertMembers(type);
        case Variant:
            m_output.writeKey(tag, WireType::Struct);
            if (const qint64 index = m_input.readNumber(); index >= 0 && index < std::ssize(type.children))
                convertValue(int(index) + 1, type.children[index]);
            else
                m_input.reject();
            return m_output.writeKey(0, WireType::End);
        case LockRecord:
            ++m_recordDepth > maxRecordDepth ? m_input.reject() : convertValue(tag, m_schema.lockRecord);
            --m_recordDepth;
            return;
        }
    }

    VarintReader m_input;
    const FrozenSchema& m_schema;
    WireWriter m_output;
    int m_recordDepth = 0;
};

} // namespace

QByteArray convertShape(QByteArrayView shape, RootType rootType)
{
    static const FrozenSchema schema;
    return ShapeConverter(shape, schema)
        .convertRoot(rootType == RootType::BlockHeader ? schema.blockHeader
                     : rootType == RootType::Keyframe  ? schema.keyframe
                                                       : schema.observation);
}

} // namespace lockscope::v1
