#include "core/base/Bytes.h"

#include "core/base/DisplayWidth.h"
#include "core/base/Unprintable.h"
#include "tests/support/RapidCheck.h"
#include "tests/support/TestRunner.h"

#include <QJsonDocument>

namespace lockscope::test {

class BytesTest : public QObject {
    Q_OBJECT

private slots:
    void displayTextEscapesNonPrintableBytes_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("text");
        QTest::newRow("Korean") << QByteArray("주문:락") << "주문:락";
        QTest::newRow("emoji") << QByteArray("🔑") << "🔑";
        QTest::newRow("binary") << QByteArray("a\0\xff", 3) << R"(a\x00\xff)";
        QTest::newRow("cut character") << QByteArray("한\xea\xb8") << R"(한\xea\xb8)";
        QTest::newRow("terminal escape") << QByteArray("\x1b[2J\n") << R"(\x1b[2J\n)";
        QTest::newRow("byte order mark") << QByteArray("\xef\xbb\xbfk") << R"(\xef\xbb\xbfk)";
        QTest::newRow("no-break space") << QByteArray("\xc2\xa0") << R"(\xc2\xa0)";
        QTest::newRow("backslash") << QByteArray(R"(\x00)") << R"(\\x00)";
    }

    void displayTextEscapesNonPrintableBytes()
    {
        QFETCH(QByteArray, bytes);
        QTEST(toDisplayText(bytes), "text");
    }

    void displayTextTruncatesWithEllipsis()
    {
        QCOMPARE(toDisplayText("abcdef", 6), "abcdef");
        QCOMPARE(toDisplayText("abcdefg", 6), "abcde…");
        QCOMPARE(toDisplayText("🔑🔑🔑", 4), "🔑…");
    }

    void displayTextRoundTripsAnyBytes()
    {
        QCOMPARE(fromDisplayText(R"(lock\*)"), R"(lock\*)");
        QVERIFY(rc::check([](const std::string& text) {
            const QByteArray bytes = QByteArray::fromStdString(text);
            RC_ASSERT(fromDisplayText(toDisplayText(bytes)) == bytes);
        }));
    }

    void escapeUnprintableEscapesOnlyItsScope()
    {
        const QString text = "a\\ 🔑\x1b\n\u00a0";
        QCOMPARE(escapeUnprintable(text), "a\\ 🔑\\x1b\\n\\xc2\\xa0");
        QCOMPARE(escapeUnprintable(text, EscapeScope::ControlCharacters), "a\\ 🔑\\x1b\n\u00a0");
    }

    void getDisplayWidthCountsColumns()
    {
        QCOMPARE(getDisplayWidth("lock:1"), 6);
        QCOMPARE(getDisplayWidth("주문:🔑"), 7);
        QCOMPARE(getDisplayWidth(QString("주문:é").normalized(QString::NormalizationForm_D)), 6);
    }

    void normalizeUtf8DropsOnlyLeadingByteOrderMark()
    {
        QCOMPARE(normalizeUtf8("\xef\xbb\xbfk\xef\xbb\xbf\r\n"), "k\xef\xbb\xbf\r\n");
        QCOMPARE(normalizeUtf8("k\xff"), "k\xff");
        QCOMPARE(normalizeUtf8(QByteArray("k\0k", 3)), QByteArray("k\0k", 3));
    }

    void jsonEncodingRoundTripsAnyBytes()
    {
        const auto encodeAndDecode = [](const QByteArray& bytes) {
            const QByteArray text = QJsonDocument(QJsonArray{bytesToStoredJson(bytes)}).toJson();
            return bytesFromJson(QJsonDocument::fromJson(text)[0]);
        };
        QCOMPARE(encodeAndDecode("\xef\xbb\xbfk"), "\xef\xbb\xbfk");
        QVERIFY(rc::check([&](const std::string& text) {
            const QByteArray bytes = QByteArray::fromStdString(text);
            RC_ASSERT(encodeAndDecode(bytes) == bytes);
        }));
    }
};

LOCKSCOPE_TEST(BytesTest)

} // namespace lockscope::test

#include "BytesTest.moc"
