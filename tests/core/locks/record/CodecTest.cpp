#include "core/locks/record/format/Codec.h"

#include "tests/support/Assertions.h"
#include "tests/support/TestRunner.h"

#include <QMap>

namespace lockscope::test {

/// Sample types that model one struct as declared by an earlier and by a later release.
namespace codec_samples {

enum class Priority { Low, High };
enum class ExtendedPriority { Urgent, Low, High };

struct EarlierLease {
    QByteArray owner;
    int count = 1;
    Priority priority = Priority::High;
    Timestamp renewedAt;
};

struct Detail {
    Timestamp timestamp;
    QMap<QString, Millis> durations;
    std::variant<Millis, QString> cause;
};

struct LaterLease {
    Timestamp renewedAt;
    bool isFair = true;
    ExtendedPriority priority = ExtendedPriority::High;
    QList<Detail> details;
    int count = 7;
    Millis timeout = 5s;
    QByteArray owner;
};

template <class Lease>
struct LeasePair {
    Lease first;
    Lease second;
};

struct Schema {
    // clang-format off
    static void visitFields(Timestamp& value, auto& visitField) {
        visitField(1, value.monotonic); visitField(2, codec::WallTime{value.epochMs});
    }
    static void visitFields(Detail& value, auto& visitField) {
        visitField(1, value.timestamp); visitField(2, value.durations); visitField(3, value.cause);
    }
    static void visitFields(EarlierLease& value, auto& visitField) {
        visitField(1, value.owner); visitField(2, value.count); visitField(3, value.priority);
        visitField(4, value.renewedAt);
    }
    static void visitFields(LaterLease& value, auto& visitField) {
        visitField(1, value.owner); visitField(2, value.count); visitField(3, value.priority);
        visitField(4, value.renewedAt); visitField(5, value.isFair); visitField(6, value.details);
        visitField(40, value.timeout);
    }
    template <class Lease>
    static void visitFields(LeasePair<Lease>& value, auto& visitField) {
        visitField(1, value.first); visitField(2, value.second);
    }

    static int getAlternativeTag(std::type_identity<Millis>) { return 1; }
    static int getAlternativeTag(std::type_identity<QString>) { return 2; }

    static qint64 encodeScalar(Priority value) {
        switch (value) { using enum Priority; case Low: return 0; case High: return 1; } return -1;
    }
    static qint64 encodeScalar(ExtendedPriority value) {
        switch (value) { using enum ExtendedPriority; case Low: return 0; case High: return 1; case Urgent: return 2; }
        return -1;
    }
    // clang-format on
};

} // namespace codec_samples

class CodecTest : public QObject {
    Q_OBJECT

    using EarlierPair = codec_samples::LeasePair<codec_samples::EarlierLease>;
    using LaterPair = codec_samples::LeasePair<codec_samples::LaterLease>;
    using Encoder = codec::Encoder<codec_samples::Schema>;
    using Decoder = codec::Decoder<codec_samples::Schema>;

    static constexpr Timestamp firstTimestamp{Instant(90s), 1'800'000'000'000};
    static constexpr Timestamp secondTimestamp{Instant(95s), 1'800'000'005'003};

    template <class Output>
    static std::optional<Output> transcode(const auto& input)
    {
        const EncodedValue encoded = Encoder::encodeStruct(input);
        return Decoder::decodeStruct<Output>(encoded.encodedFields, encoded.timestamps);
    }

    static LaterPair makeLaterPair()
    {
        const codec_samples::Detail detail{{Instant(3h), 77}, {{"wait", 4s}}, QString("expired")};
        return {
            {.renewedAt = firstTimestamp, .isFair = false, .details = {detail, detail}, .timeout = 9s, .owner = "a"},
            {.renewedAt = secondTimestamp, .priority = codec_samples::ExtendedPriority::Low, .count = 0, .owner = ""}};
    }

private slots:
    void decoderUsesDefaultsForMissingFields()
    {
        const LaterPair decoded =
            transcode<LaterPair>(EarlierPair{{"a", 0, codec_samples::Priority::Low, firstTimestamp},
                                             {"b", 3, codec_samples::Priority::High, secondTimestamp}})
                .value();
        QCOMPARE(decoded.first.isFair, true);
        QCOMPARE(decoded.first.timeout.count(), 5000);
        QCOMPARE(decoded.first.details.size(), 0);
        // `count` and `priority` were stored as zero, which must not be replaced by their defaults.
        QCOMPARE(decoded.first.count, 0);
        QCOMPARE(decoded.first.priority, codec_samples::ExtendedPriority::Low);
        QCOMPARE(decoded.second.owner, "b");
        QCOMPARE(decoded.second.count, 3);
        QCOMPARE(decoded.second.priority, codec_samples::ExtendedPriority::High);
        QCOMPARE(decoded.second.renewedAt, secondTimestamp);
    }

    void decoderSkipsUnknownFieldsAndTheirTimes()
    {
        const EarlierPair decoded = transcode<EarlierPair>(makeLaterPair()).value();
        QCOMPARE(decoded.first.owner, "a");
        QCOMPARE(decoded.first.count, 7);
        QCOMPARE(decoded.first.renewedAt, firstTimestamp);
        QCOMPARE(decoded.second.count, 0);
        QCOMPARE(decoded.second.priority, codec_samples::Priority::Low);
        QCOMPARE(decoded.second.renewedAt, secondTimestamp);
    }

    void roundTripKeepsZeroEmptyAndNestedValues()
    {
        const LaterPair decoded = transcode<LaterPair>(makeLaterPair()).value();
        QCOMPARE(decoded.first.isFair, false);
        QCOMPARE(decoded.first.timeout.count(), 9000);
        QCOMPARE(decoded.first.details.size(), 2);
        QCOMPARE(decoded.first.details.last().timestamp.epochMs, 77);
        QCOMPARE(decoded.first.details.last().durations.value("wait").count(), 4000);
        QCOMPARE(std::get<QString>(decoded.first.details.last().cause), "expired");
        VERIFY_EMPTY(decoded.second.owner);
        QVERIFY(!decoded.second.owner.isNull());
        QVERIFY(transcode<LaterPair>(LaterPair()).value().first.owner.isNull());
    }

    void decoderRejectsUnknownEnumerator()
    {
        QVERIFY(!transcode<EarlierPair>(LaterPair{{.priority = codec_samples::ExtendedPriority::Urgent}}));
    }

    void decoderRejectsEveryTruncationAndExcessiveNesting()
    {
        const EncodedValue encoded = Encoder::encodeStruct(makeLaterPair());
        for (qsizetype size = 0; size < encoded.encodedFields.size(); ++size)
            QVERIFY2(!Decoder::decodeStruct<LaterPair>(encoded.encodedFields.first(size), encoded.timestamps),
                     QByteArray::number(size));
        WireWriter writer;
        for (int depth = 0; depth < 200'000; ++depth)
            writer.writeKey(9, WireType::Struct);
        QVERIFY(!Decoder::decodeStruct<LaterPair>(writer.takeResult().encodedFields, {}));
    }
};

LOCKSCOPE_TEST(CodecTest)

} // namespace lockscope::test

#include "CodecTest.moc"
