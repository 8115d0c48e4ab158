#include "core/redis/MonitorLine.h"

#include "tests/support/TestRunner.h"

namespace lockscope::test {

class MonitorLineTest : public QObject {
    Q_OBJECT

private slots:
    void parseMonitorPrefixReturnsCommandOffset_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<int>("expectedOffset");
        QTest::newRow("unterminated command") << QByteArray("1.5 [3 a:1] \"GE") << 12;
        QTest::newRow("RESP status and IPv6") << QByteArray(" +1.5 [3 [::1]:5] GET") << 18;
        QTest::newRow("inside an argument") << QByteArray("SET k '1.5 [3 a:1] x'") << 0;
        QTest::newRow("split over two lines") << QByteArray("1.5 [3 a\n:1] GET") << 0;
        QTest::newRow("no time") << QByteArray(" [3 a:1] GET") << 0;
        QTest::newRow("only a time") << QByteArray("1.5") << 0;
        QTest::newRow("empty") << QByteArray() << 0;
    }

    void parseMonitorPrefixReturnsCommandOffset()
    {
        QFETCH(QByteArray, text);
        QFETCH(int, expectedOffset);
        MonitorLine line;
        QCOMPARE(parseMonitorPrefix(text, line), expectedOffset);
        QCOMPARE(line.database, expectedOffset > 0 ? 3 : 0);
    }

    void hasUnescapedQuoteIgnoresEscapedQuotes()
    {
        MonitorLine line;
        QVERIFY(parseMonitorLine("1.5 [0 lua] \"set\" \"a\\\"b\" \"c\\\\\"", line));
        QCOMPARE(line.toCommand(), (Command{"set", "a\"b", "c\\"}));
        QCOMPARE(line.hasUnescapedQuote(), false);
        QVERIFY(parseMonitorLine("1.5 [0 lua] \"set\" \"a\\\\\"b\"", line));
        QCOMPARE(line.hasUnescapedQuote(), true);
    }
};

LOCKSCOPE_TEST(MonitorLineTest)

} // namespace lockscope::test

#include "MonitorLineTest.moc"
